#include "compiler/edits/json-edit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/json-list.h"
#include "compiler/names.h"

typedef enum
{
  REPLACE,
  INSERT,
  DUPLICATE,
  REMOVE,
  MOVE,
} Verb;

typedef struct
{
  Verb verb;
  const NornJson *container, *child, *before;
  const char *key;  /* that it brings into the container */
  const char *text; /* JSON to lay out, for INSERT */
  guint start, end; /* for REPLACE */
  gboolean is_goal;
} Change;

struct NornJsonEditor
{
  const NornSource *source;
  NornJsonStyle style;
  GArray *changes;
  GStringChunk *texts;
  gboolean spares_comments;
};

char *
norn_json_quote (const char *string)
{
  static const char meanings[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  g_autofree char *valid = g_utf8_make_valid (string, -1);
  GString *json = g_string_new ("\"");

  for (const char *at = valid; *at != '\0'; at++)
    {
      const char *meaning = strchr (meanings, *at);

      if (meaning != NULL)
        g_string_append_printf (json, "\\%c", letters[meaning - meanings]);
      else if (g_ascii_iscntrl (*at))
        g_string_append_printf (json, "\\u%04x", (guint) *at);
      else
        g_string_append_c (json, *at);
    }
  g_string_append_c (json, '"');
  return g_string_free (json, FALSE);
}

/* As the compiler has it, however their accents are encoded. */
static gboolean
is_same_key (const char *one, const char *other)
{
  g_autofree char *first = NULL, *second = NULL;

  if (g_str_is_ascii (one) || g_str_is_ascii (other))
    return g_str_equal (one, other);
  first = norn_name_normalize (one, -1);
  second = norn_name_normalize (other, -1);
  return g_str_equal (first, second);
}

const NornJson *
norn_json_find_key (const NornJson *object, const char *key)
{
  if (object == NULL || object->kind != NORN_JSON_OBJECT)
    return NULL;
  for (const NornJson *child = norn_json_first (object); child != NULL;
       child = norn_json_next (object, child))
    if (child->kind == NORN_JSON_STRING && is_same_key (child->string, key))
      return child;
  return NULL;
}

const NornJson *
norn_json_get (const NornJson *object, const char *key)
{
  const NornJson *found = norn_json_find_key (object, key);

  return found != NULL ? found + 1 : NULL;
}

NornJsonEditor *
norn_json_editor_new (const NornSource *source, const NornJson *root)
{
  NornJsonEditor *self = g_new0 (NornJsonEditor, 1);

  self->source = source;
  norn_json_style_init (&self->style, source, root);
  self->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  self->texts = g_string_chunk_new (256);
  return self;
}

void
norn_json_editor_free (NornJsonEditor *editor)
{
  norn_json_style_clear (&editor->style);
  g_array_unref (editor->changes);
  g_string_chunk_free (editor->texts);
  g_free (editor);
}

static Change *
change_at (const NornJsonEditor *self, guint index)
{
  return &g_array_index (self->changes, Change, index);
}

static void
add_change (NornJsonEditor *self, Change change)
{
  if (change.key != NULL)
    change.key = g_string_chunk_insert (self->texts, change.key);
  if (change.text != NULL)
    change.text = g_string_chunk_insert (self->texts, change.text);
  g_array_append_val (self->changes, change);
}

/* NULL for the root. */
static const NornJson *
find_parent (const NornJson *root, const NornJson *value)
{
  const NornJson *parent = NULL;

  for (const NornJson *at = root; at != value;)
    if (at + at->size <= value)
      at += at->size;
    else
      parent = at++;
  return parent;
}

/* A file that is only a line long may be too young to have a style. */
static gboolean
holds_to_one_line (const NornJsonEditor *self, const NornJson *container)
{
  return container != NULL && container != self->style.root
         && norn_json_style_is_one_line (&self->style, container);
}

static char *
lay_out_in_place (const NornJsonEditor *self, const NornJson *value, const char *json)
{
  const NornJson *parent = find_parent (self->style.root, value);
  g_autofree char *indent = norn_json_style_indent_at (&self->style, value->span.start);
  NornJsonPlace place = { NULL, value, value, indent, holds_to_one_line (self, parent) };
  GString *text = g_string_new (NULL);

  if (parent != NULL && parent->kind == NORN_JSON_OBJECT && value[-1].kind == NORN_JSON_STRING)
    place.key = value[-1].string;
  norn_json_style_write (&self->style, &place, json, text);
  return g_string_free (text, FALSE);
}

void
norn_json_set (NornJsonEditor *editor, const NornJson *value, const char *json)
{
  g_autofree char *text = lay_out_in_place (editor, value, json);

  add_change (editor, (Change){ REPLACE, .child = value, .text = text, .start = value->span.start,
                                .end = value->span.end });
}

/* The byte at which a string has spelled out `count` bytes of its value. */
static guint
find_spelling (const NornJsonEditor *self, const NornJson *string, gsize count)
{
  const char *text = self->style.text;
  guint at = string->span.start + 1;

  for (const char *value = string->string; value < string->string + count;
       value = g_utf8_next_char (value))
    if (text[at] != '\\')
      at += g_utf8_next_char (value) - value;
    else if (text[at + 1] != 'u')
      at += 2;
    else
      at += g_utf8_get_char (value) > 0xffff ? 12 : 6;
  return at;
}

static gboolean
continues_character (char byte)
{
  return ((guchar) byte & 0xc0) == 0x80;
}

void
norn_json_set_string (NornJsonEditor *editor, const NornJson *value, const char *string)
{
  const char *old = value->kind == NORN_JSON_STRING ? value->string : "";
  gsize old_end = strlen (old), end = strlen (string), start = 0;
  g_autofree char *middle = NULL, *json = NULL;

  while (start < MIN (old_end, end) && old[start] == string[start])
    start++;
  while (continues_character (old[start]))
    start--;
  for (; start < MIN (old_end, end) && old[old_end - 1] == string[end - 1]; end--)
    old_end--;
  for (; continues_character (old[old_end]); end++)
    old_end++;
  middle = g_strndup (string + start, end - start);
  json = norn_json_quote (middle);
  if (value->kind != NORN_JSON_STRING)
    {
      norn_json_set (editor, value, json);
      return;
    }
  json[strlen (json) - 1] = '\0';
  add_change (editor, (Change){ REPLACE, .child = value, .text = json + 1,
                                .start = find_spelling (editor, value, start),
                                .end = find_spelling (editor, value, old_end) });
}

void
norn_json_insert (NornJsonEditor *editor, const NornJson *container, const NornJson *before,
                  const char *key, const char *json)
{
  add_change (editor, (Change){ INSERT, container, NULL, before, key, json });
}

void
norn_json_append (NornJsonEditor *editor, const NornJson *value, const char *json)
{
  g_autofree char *item = NULL, *rest = NULL;
  guint start = value->span.start, end = value->span.end;

  if (value->kind == NORN_JSON_ARRAY)
    {
      norn_json_insert (editor, value, NULL, NULL, json);
      return;
    }
  item = lay_out_in_place (editor, value, json);
  rest = g_strconcat (",", editor->style.space, item, "]", NULL);
  add_change (editor,
              (Change){ REPLACE, .child = value, .text = "[", .start = start, .end = start });
  add_change (editor, (Change){ REPLACE, .child = value, .text = rest, .start = end, .end = end });
}

void
norn_json_put (NornJsonEditor *editor, const NornJson *object, const char *key, const char *json)
{
  const NornJson *value = norn_json_get (object, key);

  if (value != NULL)
    norn_json_set (editor, value, json);
  else
    norn_json_insert (editor, object, NULL, key, json);
}

void
norn_json_rename (NornJsonEditor *editor, const NornJson *object, const NornJson *key,
                  const char *name)
{
  Change *change;

  norn_json_set_string (editor, key, name);
  change = change_at (editor, editor->changes->len - 1);
  change->container = object;
  change->key = g_string_chunk_insert (editor->texts, name);
}

void
norn_json_remove (NornJsonEditor *editor, const NornJson *container, const NornJson *child)
{
  add_change (editor, (Change){ REMOVE, container, child });
}

void
norn_json_spare_comments (NornJsonEditor *editor)
{
  editor->spares_comments = TRUE;
}

void
norn_json_move (NornJsonEditor *editor, const NornJson *container, const NornJson *child,
                const NornJson *before)
{
  if (before != child && before != norn_json_next (container, child))
    add_change (editor, (Change){ MOVE, container, child, before });
}

void
norn_json_duplicate (NornJsonEditor *editor, const NornJson *array, const NornJson *item,
                     const NornJson *part, const char *json)
{
  guint start = item->span.start;
  g_autoptr (GString) text = g_string_new_len (editor->style.text + start, item->span.end - start);

  if (part != NULL)
    {
      g_string_erase (text, part->span.start - start, part->span.end - part->span.start);
      g_string_insert (text, part->span.start - start, json);
    }
  add_change (editor,
              (Change){ DUPLICATE, array, item, norn_json_next (array, item), NULL, text->str });
}

void
norn_json_follow (NornJsonEditor *editor)
{
  if (editor->changes->len > 0)
    change_at (editor, editor->changes->len - 1)->is_goal = TRUE;
}

/* ---- Finishing ---- */

static gboolean
is_whole (const NornJson *value)
{
  return value->kind == NORN_JSON_OBJECT || value->kind == NORN_JSON_ARRAY
             ? value->is_whole
             : value->kind != NORN_JSON_BROKEN;
}

static gboolean
repeats_key (const NornJsonEditor *self, const Change *change)
{
  const NornJson *holder = norn_json_find_key (change->container, change->key);

  for (guint i = 0; i < self->changes->len; i++)
    {
      const Change *other = change_at (self, i);

      if (other->container != change->container)
        continue;
      if (other != change && g_strcmp0 (other->key, change->key) == 0)
        return TRUE;
      if (other->child == holder && other->verb != MOVE)
        holder = NULL;
    }
  return holder != NULL;
}

static gboolean
overlaps (const NornJsonEditor *self, const Change *change)
{
  for (const Change *other = change_at (self, 0); other < change; other++)
    if (change->child != NULL && other->child == change->child
        && (change->verb != REPLACE || other->verb != REPLACE
            || (other->start <= change->end && change->start <= other->end)))
      return TRUE;
  return FALSE;
}

static gboolean
check_change (const NornJsonEditor *self, const Change *change, GError **error)
{
  const NornJson *subject = change->verb == REPLACE ? change->child : change->container;
  NornJsonKind wanted = change->key != NULL ? NORN_JSON_OBJECT : NORN_JSON_ARRAY;

  if (!is_whole (subject) || (change->verb == INSERT && subject->kind != wanted))
    return norn_refuse_edit (error,
                             _ ("The text that begins on line %u has a mistake. Mend that first."),
                             subject->span.line);
  if (overlaps (self, change))
    return norn_refuse_edit (error, _ ("Make these changes one at a time."));
  if (change->key != NULL && repeats_key (self, change))
    return norn_refuse_edit (error, _ ("“%s” is already there."), change->key);
  return TRUE;
}

static void
append_key (const NornJsonEditor *self, const char *key, GString *text)
{
  g_autofree char *quoted = key != NULL ? norn_json_quote (key) : NULL;

  if (key != NULL)
    g_string_append_printf (text, "%s%s", quoted, self->style.colon);
}

/* How far into the text of a child the designer is sent. */
static guint
measure_goal (const NornJsonEditor *self, const Change *change, const char *text)
{
  g_autoptr (GString) key = g_string_new (NULL);

  if (!change->is_goal)
    return NORN_NONE;
  append_key (self, change->key, key);
  if (change->key == NULL || (*change->text != '{' && *change->text != '['))
    return 0;
  return norn_json_skip_blanks (text, key->len + 1);
}

static void
insert_child (const NornJsonEditor *self, NornJsonList *list, const Change *change)
{
  const NornJson *container = change->container, *sibling = norn_json_first (container);
  g_autofree char *indent = norn_json_list_indent (list, change->before);
  g_autoptr (GString) text = g_string_new (NULL);

  for (const NornJson *child = sibling; child != NULL && child != change->before;
       child = norn_json_next (container, child))
    sibling = child;
  append_key (self, change->key, text);
  norn_json_style_write (&self->style,
                         &(NornJsonPlace){ change->key, change->key == NULL ? sibling : NULL,
                                           sibling != NULL ? sibling : container, indent,
                                           norn_json_style_is_one_line (&self->style, container) },
                         change->text, text);
  norn_json_list_insert (list, change->before, text->str, measure_goal (self, change, text->str));
}

/* An empty container has no style of its own, so it is written anew with all that goes in it. */
static void
fill_container (const NornJsonEditor *self, const NornJson *container, NornPatch *patch,
                NornJsonGoal *goal)
{
  gboolean is_object = container->kind == NORN_JSON_OBJECT;
  const Change *first = NULL;
  g_autoptr (GString) json = g_string_new (is_object ? "{" : "[");
  g_autofree char *text = NULL;
  guint start;

  for (guint i = 0; i < self->changes->len; i++)
    if (change_at (self, i)->container == container)
      {
        g_string_append (json, json->len > 1 ? "," : "");
        append_key (self, change_at (self, i)->key, json);
        g_string_append (json, change_at (self, i)->text);
        first = first != NULL ? first : change_at (self, i);
      }
  g_string_append_c (json, is_object ? '}' : ']');
  text = lay_out_in_place (self, container, json->str);
  text[strlen (text) - 1] = '\0';
  norn_patch_replace (patch, self->source, container->span.start + 1, container->span.end - 1,
                      text + 1);
  start = norn_json_skip_blanks (text, 1);
  if (first != NULL && first->is_goal)
    *goal = (NornJsonGoal){ container->span.start + 1,
                            start - 1 + measure_goal (self, first, text + start) };
}

static void
rearrange (const NornJsonEditor *self, const NornJson *container, NornPatch *patch,
           NornJsonGoal *goal)
{
  const char *inside = self->style.text + container->span.start + 1;
  NornJsonList *list;

  if (container->size == 1 && inside[strspn (inside, " \t\r\n")] != '/')
    {
      fill_container (self, container, patch, goal);
      return;
    }
  list = norn_json_list_new (&self->style, container);
  for (guint i = 0; i < self->changes->len; i++)
    {
      const Change *change = change_at (self, i);

      if (change->container != container)
        continue;
      if (change->verb == INSERT)
        insert_child (self, list, change);
      else if (change->verb == DUPLICATE)
        norn_json_list_insert (list, change->before, change->text,
                               measure_goal (self, change, change->text));
      else if (change->verb == REMOVE)
        norn_json_list_remove (list, change->child, self->spares_comments);
      else if (change->verb == MOVE)
        norn_json_list_move (list, change->child, change->before, change->is_goal);
    }
  norn_json_list_write (list, patch, self->source, goal);
  norn_json_list_free (list);
}

gboolean
norn_json_editor_finish (NornJsonEditor *editor, NornPatch *patch, GError **error)
{
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  NornJsonGoal goal = { NORN_NONE };

  for (guint i = 0; i < editor->changes->len; i++)
    if (!check_change (editor, change_at (editor, i), error))
      return FALSE;
  for (guint i = 0; i < editor->changes->len; i++)
    {
      const Change *change = change_at (editor, i);

      if (change->verb == REPLACE)
        norn_patch_replace (patch, editor->source, change->start, change->end, change->text);
      else if (g_hash_table_add (done, (gpointer) change->container))
        rearrange (editor, change->container, patch, &goal);
    }
  if (goal.byte != NORN_NONE)
    norn_patch_go_to (patch, editor->source, goal.byte, goal.further);
  return TRUE;
}
