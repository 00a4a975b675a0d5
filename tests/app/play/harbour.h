/* A small game with all that the Play view shows. */
#pragma once

#include <glib.h>

/* Writes it to a scratch folder, with `old` replaced in its files unless that is NULL, and returns
 * the folder's path. */
char *test_write_harbour (const char *name, const char *old, const char *new);
