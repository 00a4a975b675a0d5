/* A menu of the ways to mend the problem at the cursor. */
#pragma once

#include "app/window/window.h"

/* For the window's current tab. It appears once a worker has found them. */
void norn_offer_fixes (NornWindow *window);
