#include "runtime/norn.h"

const char *
norn_status_text (NornStatus status)
{
  static const char *const texts[] = {
    [NORN_OK] = "ok",
    [NORN_ENDED] = "the history has ended",
    [NORN_STALLED] = "no event is eligible",
    [NORN_NOT_ELIGIBLE] = "that is not possible now",
    [NORN_BUDGET_SPENT] = "the budget is spent",
    [NORN_NO_MEMORY] = "out of memory",
    [NORN_PAST_LIMIT] = "past a limit",
    [NORN_INVALID] = "an argument is not valid",
    [NORN_UNSETTLED] = "the world has yet to catch up",
    [NORN_FAULT] = "the rules or a text have no answer",
    [NORN_REFUSED] = "the step was refused",
    [NORN_UNREADABLE] = "the file cannot be read",
  };

  return (size_t) status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
