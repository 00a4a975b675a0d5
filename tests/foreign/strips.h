/* The plainest reading of PDDL, sharing nothing with Norn: names without case, states as sets of
 * strings, and a breadth-first search. It aborts at anything undeclared, declared twice or illegal.
 */
#pragma once

#include <glib.h>

/* The steps of a shortest plan, each as "(walk home ford)"; or NULL if there is none. */
GStrv strips_solve (const char *domain, const char *problem);
