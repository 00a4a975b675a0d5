#include "compiler/edits/json-parts.h"

#include <string.h>

static const NornJson *
find_follower (const NornJson *owner, const char *key)
{
  static const char *const conditions[] = { "trigger", "params", "preconditions",
                                            "when",    "roll",   NULL };
  static const char *const words[] = { "grammar", "names", NULL };
  const NornJson *effects = norn_json_find_key (owner, "effects");

  if (g_str_equal (key, "name") && norn_json_get (owner, "format") == NULL)
    return norn_json_first (owner);
  if (g_strv_contains (conditions, key))
    return effects != NULL ? effects : norn_json_find_key (owner, "text");
  return g_strv_contains (words, key) ? NULL : norn_json_find_key (owner, "events");
}

void
norn_json_put_part (NornJsonEditor *editor, const NornJson *owner, const char *key,
                    const char *json)
{
  if (norn_json_get (owner, key) != NULL)
    norn_json_put (editor, owner, key, json);
  else
    norn_json_insert (editor, owner, find_follower (owner, key), key, json);
}

void
norn_json_add_to_list (NornJsonEditor *editor, const NornJson *owner, const char *key,
                       const char *json)
{
  const NornJson *list = norn_json_get (owner, key);
  g_autofree char *whole = g_strconcat ("[", json, "]", NULL);

  if (list != NULL)
    norn_json_append (editor, list, json);
  else
    norn_json_put_part (editor, owner, key, whole);
}

char *
norn_json_make_object (const char *key, const char *json)
{
  g_autofree char *quoted = norn_json_quote (key);

  return g_strconcat ("{", quoted, ": ", json, "}", NULL);
}

void
norn_json_add_to_map (NornJsonEditor *editor, const NornJson *owner, const char *key,
                      const char *name, const char *json)
{
  const NornJson *map = norn_json_get (owner, key);
  g_autofree char *whole = norn_json_make_object (name, json);

  if (map != NULL)
    norn_json_insert (editor, map, NULL, name, json);
  else
    norn_json_put_part (editor, owner, key, whole);
}

gboolean
norn_json_holds_only (const NornSource *source, const NornJson *container, const NornJson *child)
{
  const char *text = norn_source_text (source);
  guint start = container->span.start, end = child[container->kind == NORN_JSON_OBJECT].span.end;

  return container->is_whole && child == container + 1 && norn_json_next (container, child) == NULL
         && memchr (text + start, '/', child->span.start - start) == NULL
         && memchr (text + end, '/', container->span.end - end) == NULL;
}

void
norn_json_take_from (NornJsonEditor *editor, const NornSource *source, const NornJson *owner,
                     const char *key, const NornJson *child)
{
  /* MainSequence needs the first two. The rest tell a ruleset from other JSON. */
  static const char *const lasting[] = { "preconditions", "effects", "events", "starting_state",
                                         "variables",     "grammar", "names",  NULL };
  const NornJson *part = norn_json_get (owner, key);

  if (child == part
      || (norn_json_holds_only (source, part, child) && !g_strv_contains (lasting, key)))
    norn_json_remove (editor, owner, part - 1);
  else
    norn_json_remove (editor, part, child);
}

const NornJson *
norn_json_next_item (const NornJson *list, const NornJson *item)
{
  if (!norn_json_is (list, NORN_JSON_ARRAY))
    return item == NULL ? list : NULL;
  return item == NULL ? norn_json_first (list) : norn_json_next (list, item);
}

guint
norn_json_count (const NornJson *container)
{
  guint count = 0;

  for (const NornJson *child = container != NULL ? norn_json_first (container) : NULL;
       child != NULL; child = norn_json_next (container, child))
    count++;
  return count;
}
