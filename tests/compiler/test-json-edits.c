/* Edits of JSON, case by case. ` stands for ", and @ is before the value or key that is meant. */
#include <string.h>

#include "compiler/edits/json-edit.h"

typedef enum
{
  SET,
  SET_STRING,
  APPEND,
  INSERT_BEFORE,
  RENAME,
  REMOVE,
  MOVE_TO_END,
  DUPLICATE,
} Verb;

static const struct
{
  Verb verb;
  const char *before, *key, *value, *after; /* `after` is NULL for a refusal */
} cases[] = {
  { SET, "{`a`: @1 /* one */}", NULL, "[1,2]", "{`a`: [1, 2] /* one */}" },
  { SET_STRING, "[@`\\u00e9 x \\ud83d\\ude00`]", NULL, "é \"\\\n 😀",
    "[`\\u00e9 \\`\\\\\\n \\ud83d\\ude00`]" },
  { SET_STRING, "[@`é`]", NULL, "è", "[`è`]" },
  { SET_STRING, "[@null]", NULL, "x", "[`x`]" },
  { APPEND, "@{`a`:1}", "b", "{`c`: [1, 2]}", "{`a`:1,`b`:{`c`:[1,2]}}" },
  { APPEND, "@{ `a` : 1 }", "b", "2", "{ `a` : 1, `b` : 2 }" },
  { APPEND, "@{\r\n\t`a`: 1 // one\r\n}", "b", "2", "{\r\n\t`a`: 1, // one\r\n\t`b`: 2\r\n}" },
  { APPEND, "@[\n  1,\n\n  2,\n]", NULL, "3", "[\n  1,\n\n  2,\n\n  3,\n]" },
  { APPEND, "@[1 // one\n]", NULL, "2", "[1, // one\n2\n]" },
  { APPEND, "@[\n  // none yet\n]", NULL, "1", "[\n  // none yet\n  1\n]" },
  { APPEND, "{`events`: @[]}", NULL, "{`name`:`A`}", "{`events`: [\n  {`name`: `A`}\n]}" },
  { APPEND, "[\n {\n  `e`: {\n   `a`: 1\n  }\n },\n {\n  `e`: @{}\n }\n]", "b", "2",
    "[\n {\n  `e`: {\n   `a`: 1\n  }\n },\n {\n  `e`: {\n   `b`: 2\n  }\n }\n]" },
  { APPEND, "@[\n {\n  `e`: { `a`: 1 }\n }\n]", NULL, "{`e`:{`b`:2}}",
    "[\n {\n  `e`: { `a`: 1 }\n },\n {\n  `e`: { `b`: 2 }\n }\n]" },
  { APPEND, "[\n  @{`a`: 1,\n   `b`: 2}\n]", "c", "[{}]",
    "[\n  {`a`: 1,\n   `b`: 2,\n   `c`: [\n     {}\n   ]}\n]" },
  { APPEND, "@{`a`: 1}", "a", "2", NULL },
  { APPEND, "@{`a`: 1 `b`: 2}", "c", "2", NULL },
  { APPEND, "[@3]", NULL, "2", NULL },
  { INSERT_BEFORE, "[\n  // two\n  @2\n]", NULL, "1", "[\n  1,\n  // two\n  2\n]" },
  { INSERT_BEFORE, "[ @2, 3 ]", NULL, "1", "[ 1, 2, 3 ]" },
  { RENAME, "{@`a`: 1, `b`: 2}", "c", NULL, "{`c`: 1, `b`: 2}" },
  { RENAME, "{@`a`: 1, `b`: 2}", "b", NULL, NULL },
  { REMOVE, "[ @1, 2 ]", NULL, NULL, "[ 2 ]" },
  { REMOVE, "[ 1, @2 ]", NULL, NULL, "[ 1 ]" },
  { REMOVE, "{\n  @`a`: 1\n}", NULL, NULL, "{}" },
  { REMOVE, "[\n  1, // one\n  @2 // two\n]", NULL, NULL, "[\n  1 // one\n  // two\n]" },
  { REMOVE, "[\n  1,\n\n  @2,\n  3,\n]", NULL, NULL, "[\n  1,\n\n  3,\n]" },
  { REMOVE, "[\n  // all\n  @1,\n  2\n]", NULL, NULL, "[\n  // all\n  2\n]" },
  { REMOVE, "[\n  // one\n  @1,\n  // two\n  2\n]", NULL, NULL, "[\n  // one\n  // two\n  2\n]" },
  { REMOVE, "[\r\n\t1,\r\n\r\n\t// a\r\n\t// b\r\n\t@[2 /* in */], // c\r\n\r\n\t3\r\n]", NULL,
    NULL, "[\r\n\t1,\r\n\r\n\t// a\r\n\t// b\r\n\t// c\r\n\r\n\t3\r\n]" },
  { REMOVE, "[1, /* a */ @`/` /* b */, 3]", NULL, NULL, "[1, /* a */ /* b */ 3]" },
  { REMOVE, "{\n  @`a`: 1 // one\n}", NULL, NULL, "{\n  // one\n}" },
  { REMOVE, "[ // list\n  @1]", NULL, NULL, "[ // list\n  ]" },
  { MOVE_TO_END, "[\n  // a\n  @1, // b\n  2\n]", NULL, NULL, "[\n  2,\n  // a\n  1 // b\n]" },
  { DUPLICATE, "[\n  @{`a`:  1 /* c */}\n]", NULL, NULL,
    "[\n  {`a`:  1 /* c */},\n  {`a`:  1 /* c */}\n]" },
};

static char *
spell (const char *text)
{
  return text != NULL ? g_strdelimit (g_strdup (text), "`", '"') : NULL;
}

static void
make_change (NornJsonEditor *editor, guint index, const NornJson *parent, const NornJson *subject)
{
  g_autofree char *value = spell (cases[index].value);

  switch (cases[index].verb)
    {
    case SET:
      norn_json_set (editor, subject, value);
      break;
    case SET_STRING:
      norn_json_set_string (editor, subject, value);
      break;
    case APPEND:
      norn_json_insert (editor, subject, NULL, cases[index].key, value);
      break;
    case INSERT_BEFORE:
      norn_json_insert (editor, parent, subject, cases[index].key, value);
      break;
    case RENAME:
      norn_json_rename (editor, parent, subject, cases[index].key);
      break;
    case REMOVE:
      norn_json_remove (editor, parent, subject);
      break;
    case MOVE_TO_END:
      norn_json_move (editor, parent, subject, NULL);
      break;
    case DUPLICATE:
    default:
      norn_json_duplicate (editor, parent, subject, NULL, NULL);
    }
}

static void
check_case (guint index)
{
  g_autofree char *before = spell (cases[index].before), *after = spell (cases[index].after);
  char *mark = strchr (before, '@');
  g_autoptr (GBytes) bytes = g_bytes_new_static (before, strlen (before) - 1);
  g_autoptr (NornSource) source = NULL, result = NULL;
  g_autoptr (NornJsonDocument) document = NULL;
  g_autoptr (NornJsonEditor) editor = NULL;
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autoptr (GError) error = NULL;
  g_auto (NornDiagnostics) diagnostics;
  const NornJson *subject;

  memmove (mark, mark + 1, strlen (mark));
  source = norn_source_new ("a.json", bytes);
  norn_diagnostics_init (&diagnostics);
  document = norn_json_read (source, 0, &diagnostics);
  for (subject = norn_json_root (document); before + subject->span.start != mark;)
    subject++;
  editor = norn_json_editor_new (source, norn_json_root (document));
  make_change (editor, index, norn_json_root (document), subject);
  if (!norn_json_editor_finish (editor, patch, &error))
    g_assert_true (norn_patch_is_empty (patch));
  result = norn_patch_apply (patch, source);
  g_assert_cmpstr (error == NULL ? norn_source_text (result) : NULL, ==, after);
}

static void
test_edits_follow_the_style (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    check_case (i);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-edits/edits-follow-the-style", test_edits_follow_the_style);
  return g_test_run ();
}
