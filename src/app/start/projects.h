/* Where projects come from: made new, copied from the samples, or opened before. */
#pragma once

#include <gtk/gtk.h>

/* Each returns a path, and never overwrites a file. */

/* Makes an empty folder, unless there is a folder already. */
char *norn_projects_add_folder (const char *path, GError **error);
/* Makes a small quest file of that name, with its suffix added if need be. */
char *norn_projects_add_quests (const char *name, GError **error);
/* The user's own copy of a sample, which they may change. `sample` is a bundled file or folder. */
char *norn_projects_copy_sample (const char *sample, GError **error);

void norn_projects_remember (const char *path);
/* The paths that are still there, latest first. */
GStrv norn_projects_list_recent (guint limit);

/* The projects in which these files were last opened, each once. */
GStrv norn_projects_holding (char **files);

/* A file's folder, with ~ for the home folder. */
char *norn_projects_describe_place (const char *path);
