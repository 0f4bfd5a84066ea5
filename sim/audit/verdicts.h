// The values of a report's `status` fields.

#ifndef LANESIM_SIM_AUDIT_VERDICTS_H_
#define LANESIM_SIM_AUDIT_VERDICTS_H_

namespace lanesim::audit {

inline constexpr char kWorks[] = "works";
inline constexpr char kPartial[] = "partial";
inline constexpr char kNeverFires[] = "never_fires";

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_VERDICTS_H_
