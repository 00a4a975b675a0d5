/* An outlook's figures in words. */
#pragma once

#include "app/forecast/outlook.h"

/* NULL for NAN. */
char *norn_write_percent (double chance);
/* The same, with the larger side of its interval if it has one: "43% ±1.0". */
char *norn_write_chance (NornEstimate chance);
/* For a column: with so many decimals, or none from 100 up. NULL for NAN. */
char *norn_write_decimals (double amount, int decimals);
/* All that a row says, on one line. */
char *norn_outlook_describe (const NornOutlook *self, guint index);
