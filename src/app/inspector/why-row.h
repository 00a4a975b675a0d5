/* How a line of an explanation looks. Each kind has an icon of its own, whatever its colour. */
#pragma once

#include "app/inspector/why-tree.h"
#include "app/widgets/row-view.h"

/* Its link is for its source, and its button for its step, its event or its fact, in that order.
 * `compilation` is the one that the reason came from. */
void norn_why_row_fill (NornRow *row, const NornWhyLine *line, const NornSubject *subject,
                        const NornCompilation *compilation);
