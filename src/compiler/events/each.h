/* `"each": "colony(c)"`: a ruleset that runs once for each binding. */
#pragma once

#include "compiler/json-members.h"

/* Adds a ruleset to the program and takes it in hand; or the main one, if `each` is NULL. */
void norn_read_each (NornBuild *build, const NornJson *each);
