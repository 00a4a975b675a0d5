/* A diagnostic as a row of a list. */
#pragma once

#include "app/model/session.h"
#include "app/widgets/row-view.h"

/* Its place is in the sources of `compilation`. */
void norn_problem_fill_row (NornSession *session, const NornCompilation *compilation,
                            const NornDiagnostic *diagnostic, NornRow *row);
