/* How a line of an explanation looks. Each kind has an icon of its own, whatever its colour. */
#pragma once

#include "app/inspector/why-tree.h"
#include "app/widgets/row-view.h"

/* Where a row's button leads. */
typedef enum
{
  NORN_WHY_TO_NOTHING,
  NORN_WHY_TO_OCCURRENCE, /* an event, and the step at which it occurred */
  NORN_WHY_TO_STEP,
  NORN_WHY_TO_EVENT,
  NORN_WHY_TO_QUEST, /* these two at the step that the reason tells of */
  NORN_WHY_TO_FACT,
} NornWhyTarget;

NornWhyTarget norn_why_find_target (const NornReason *reason, const NornProgram *program);
/* Its link is for its source. `compilation` is the one that the reason came from. */
void norn_why_row_fill (NornRow *row, const NornWhyLine *line, const NornSubject *subject,
                        const NornCompilation *compilation);
