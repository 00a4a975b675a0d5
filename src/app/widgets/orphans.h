/* Lets a dialog outlive its window, as one does that a worker still holds. */
#pragma once

/* For every dialog from now on. */
void norn_guard_orphans (void);
