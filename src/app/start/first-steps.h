/* What an empty project shows: the kinds of file that it may begin with. */
#pragma once

#include <adwaita.h>

#define NORN_TYPE_FIRST_STEPS (norn_first_steps_get_type ())
G_DECLARE_FINAL_TYPE (NornFirstSteps, norn_first_steps, NORN, FIRST_STEPS, AdwBin)
