/* Names across languages: "trade route", trade_route and TradeRoute have the same words. */
#pragma once

#include <glib.h>

/* Accents composed, so that a name is the same however a keyboard or a disk wrote it. `length` may
 * be -1. */
char *norn_name_normalize (const char *text, gssize length);
/* The text within Entish quotes, or NULL. */
char *norn_name_unquote (const char *text);
/* Equal for two names exactly when their words are, ignoring case. */
char *norn_name_key (const char *name);
/* Its words with `joint` between them, which may be NUL for none; each in lower case, or else
 * beginning with a capital. */
char *norn_name_join (const char *name, char joint, gboolean capitalized);
/* How Entish writes a name without quotes, or NULL if it cannot. */
char *norn_name_as_relation (const char *name);
char *norn_name_as_constant (const char *name);
/* Either of those, for a name whose key is at hand. */
char *norn_name_spell (const char *name, const char *key, gboolean as_relation);
