using System.Reflection;
using Google.Protobuf.Reflection;

namespace Lanesim.Backend;

internal static class ProtoNames
{
    /// <summary>Returns "REASON_UNKNOWN_ID" for Reason.UnknownId, or the number of an unknown value.</summary>
    public static string ProtoName(this Enum value) =>
        value.GetType().GetField(value.ToString())?.GetCustomAttribute<OriginalNameAttribute>()?.Name ?? value.ToString();
}
