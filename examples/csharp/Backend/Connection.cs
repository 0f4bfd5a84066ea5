using System.Buffers.Binary;
using System.Net;

namespace Lanesim.Backend;

/// <summary>
/// Makes unary gRPC calls to one server, over .NET's own HTTP/2. This is the only file to replace
/// if you use Grpc.Net.Client.
/// </summary>
internal sealed class Connection(string address) : IDisposable
{
    // A message follows one byte that says whether it is compressed, and four that give its length.
    private const int PrefixBytes = 5;

    private readonly HttpClient _http = new(new SocketsHttpHandler { UseProxy = false, ConnectTimeout = TimeSpan.FromSeconds(2) })
    {
        BaseAddress = new Uri($"http://{address}"),
    };

    /// <exception cref="CallException">The call failed, in the server or on the way.</exception>
    public async Task<byte[]> CallAsync(string method, byte[] request, string caller, TimeSpan timeout)
    {
        byte[] framed = [.. new byte[PrefixBytes], .. request];
        BinaryPrimitives.WriteInt32BigEndian(framed.AsSpan(1), request.Length);
        using var call = new HttpRequestMessage(HttpMethod.Post, $"/lanesim.v1.{method}")
        {
            Version = HttpVersion.Version20,
            VersionPolicy = HttpVersionPolicy.RequestVersionExact,
            Headers = { { "te", "trailers" }, { "grpc-timeout", $"{(int)timeout.TotalMilliseconds}m" }, { "x-lanesim-caller", caller } },
            Content = new ByteArrayContent(framed) { Headers = { { "content-type", "application/grpc" } } },
        };
        using var deadline = new CancellationTokenSource(timeout);
        try
        {
            using HttpResponseMessage response = await _http.SendAsync(call, deadline.Token);
            ThrowIfFailed(response);
            byte[] body = await response.Content.ReadAsByteArrayAsync();
            return body is [0, _, _, _, _, .. var message] && BinaryPrimitives.ReadInt32BigEndian(body.AsSpan(1)) == message.Length
                ? message
                : throw new CallException(StatusCode.Internal, "The response is not one whole message.");
        }
        catch (Exception error) when (error is HttpRequestException or OperationCanceledException)
        {
            StatusCode code = deadline.IsCancellationRequested ? StatusCode.DeadlineExceeded : StatusCode.Unavailable;
            throw new CallException(code, $"{address}: {error.GetBaseException().Message}");
        }
    }

    public void Dispose() => _http.Dispose();

    private static void ThrowIfFailed(HttpResponseMessage response)
    {
        // A call that fails at once has its trailers among its headers.
        ILookup<string, string> trailers = response.Headers.Concat(response.TrailingHeaders)
            .ToLookup(header => header.Key, header => header.Value.First(), StringComparer.OrdinalIgnoreCase);
        if (!Enum.TryParse(trailers["grpc-status"].FirstOrDefault(), out StatusCode code))
        {
            // A proxy answers in plain HTTP if it is busy or has lost its server.
            int http = (int)response.StatusCode;
            code = http is 429 or 502 or 503 or 504 ? StatusCode.Unavailable : StatusCode.Unknown;
            throw new CallException(code, $"The response has HTTP status {http}, and no gRPC status.");
        }
        if (code == StatusCode.Ok) return;
        throw new CallException(code, Uri.UnescapeDataString(trailers["grpc-message"].FirstOrDefault("")), trailers);
    }
}
