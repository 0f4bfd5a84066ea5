using System.Diagnostics;
using Google.Protobuf;

namespace Lanesim.Backend;

/// <summary>
/// Spreads calls over the servers, and repeats those that may yet succeed, which is safe for every
/// call of lanesim's. Share one client among all of a backend's requests.
/// </summary>
internal sealed class Client(IEnumerable<string> addresses, string caller) : IDisposable
{
    // This covers all the attempts of one call.
    private static readonly TimeSpan Deadline = TimeSpan.FromSeconds(10);

    private readonly Connection[] _servers = addresses.Select(address => new Connection(address)).ToArray();

    /// <summary>Calls a method, such as "BattleService/Simulate".</summary>
    /// <exception cref="CallException">The call failed for good.</exception>
    public async Task<TResponse> CallAsync<TResponse>(string method, IMessage request)
        where TResponse : IMessage, new()
    {
        byte[] bytes = request.ToByteArray();
        int first = Random.Shared.Next(_servers.Length);
        var clock = Stopwatch.StartNew();
        TimeSpan left = Deadline;
        for (int attempt = 0; ; attempt++)
        {
            try
            {
                Connection server = _servers[(first + attempt) % _servers.Length];
                var response = new TResponse();
                response.MergeFrom(await server.CallAsync(method, bytes, caller, left));
                return response;
            }
            catch (CallException error) when (error.RetryAfter is TimeSpan least)
            {
                // The wait doubles each time that all the servers have failed. Its random part
                // keeps calls that were refused together from coming back together.
                double backoffMs = Math.Min(20 * Math.Pow(2, attempt / _servers.Length), 1000);
                TimeSpan wait = least + TimeSpan.FromMilliseconds(backoffMs * (0.5 + Random.Shared.NextDouble()));
                left = Deadline - clock.Elapsed - wait;
                if (left <= TimeSpan.Zero) throw;
                await Task.Delay(wait);
            }
        }
    }

    public void Dispose()
    {
        foreach (Connection server in _servers) server.Dispose();
    }
}
