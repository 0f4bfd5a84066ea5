using Lanesim.V1;

namespace Lanesim.Backend;

/// <summary>gRPC's status codes, in the order of their numbers.</summary>
internal enum StatusCode
{
    Ok, Cancelled, Unknown, InvalidArgument, DeadlineExceeded, NotFound, AlreadyExists, PermissionDenied,
    ResourceExhausted, FailedPrecondition, Aborted, OutOfRange, Unimplemented, Internal, Unavailable, DataLoss,
    Unauthenticated,
}

/// <summary>A failed call. Branch on its reason, since the message's wording may change.</summary>
internal sealed class CallException(StatusCode code, string message, ILookup<string, string>? trailers = null)
    : Exception(message)
{
    public StatusCode Code => code;

    /// <summary>It is unspecified if lanesim did not answer, or gave a reason that is newer than this client.</summary>
    public Reason Reason => Enum.GetValues<Reason>().FirstOrDefault(reason => reason.ProtoName() == Trailer("lanesim-reason"));

    /// <summary>The least wait before the same request is sent again, or null if that cannot help.</summary>
    public TimeSpan? RetryAfter
    {
        get
        {
            // A server that stops cancels the calls that it cannot finish.
            if (code is StatusCode.Unavailable or StatusCode.Cancelled) return TimeSpan.Zero;
            // Without a reason, these come from a proxy that lost its server.
            if (code is StatusCode.Internal or StatusCode.Unknown && Reason == Reason.Unspecified) return TimeSpan.Zero;
            if (code != StatusCode.ResourceExhausted) return null;
            // This code means either "too busy" or "too large". gRPC and proxies send no trailers.
            int waitMs = int.TryParse(Trailer("grpc-retry-pushback-ms"), out int asked) ? asked : 0;
            bool tooLarge = waitMs < 0 || Trailer("lanesim-response-limit") != null || Message.Contains("message larger than max");
            return tooLarge ? null : TimeSpan.FromMilliseconds(waitMs);
        }
    }

    private string? Trailer(string name) => trailers?[name].FirstOrDefault();
}
