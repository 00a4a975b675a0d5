/* The explanation of the selected fact, clause or claim, as a graph. */
#pragma once

#include <adwaita.h>

#include "app/model/session.h"

#define NORN_TYPE_PROOF_VIEW (norn_proof_view_get_type ())
G_DECLARE_FINAL_TYPE (NornProofView, norn_proof_view, NORN, PROOF_VIEW, AdwBin)

void norn_proof_view_set_session (NornProofView *self, NornSession *session);
