/* How Norn looks, in every window. A change shows at once, and is kept in the user's configuration.
 *
 * Properties:
 *   "appearance"  0 follows the system, 1 is light and 2 is dark
 *   "colors"      the place of a scheme for source text, in the order of the preferences window
 *   "font"        of source text, as Pango describes one; "" for the system's
 */
#pragma once

#include <gtksourceview/gtksource.h>

#define NORN_TYPE_PREFERENCES (norn_preferences_get_type ())
G_DECLARE_FINAL_TYPE (NornPreferences, norn_preferences, NORN, PREFERENCES, GObject)

NornPreferences *norn_preferences_get (void);
/* Once there is a display. What the file lacks or garbles keeps its default. */
void norn_preferences_load (NornPreferences *self);
/* The light or dark form of the chosen one. */
GtkSourceStyleScheme *norn_preferences_get_scheme (NornPreferences *self);

/* A choice that is offered again next time. The first gives NULL if there is none. */
char *norn_preferences_recall (NornPreferences *self, const char *key);
void norn_preferences_remember (NornPreferences *self, const char *key, const char *value);
