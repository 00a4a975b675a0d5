#pragma once

#include "runtime/rules/net.h"

/* How many rows share a key with a row taken at random, which is fair to a table with a few huge
 * buckets. The pairs of a sample that share one tell that, if it is of about the square root. */
double norn_sample_bucket (NornNet *net, const NornLiteral *literal, uint64_t columns);
