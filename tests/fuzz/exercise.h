#pragma once

#include "compiler/compilation.h"

/* Does with a program what a designer would, within budgets: plays, tells, explains and seeks. */
void fuzz_exercise (NornCompilation *compilation);
