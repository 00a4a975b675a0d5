/* The writer, which games do not need. */
#pragma once

#include "compiler/compilation.h"

GBytes *norn_bundle_write (const NornCompilation *compilation);
