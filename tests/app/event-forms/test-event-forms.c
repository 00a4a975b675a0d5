/* The forms of JSON files, case by case. ' stands for ", and @ for the cursor. */
#include <string.h>

#include "support/desk.h"
#include "support/project.h"
#include "support/worlds.h"

#define EVENT(members) "{'variables': {'gold': 1}, 'events': [@{'name': 'A'" members "}]}"

typedef struct
{
  const char *before, *row, *field, *value;
  const char *after; /* or, after a !, a part of the refusal */
} Case;

static const Case entry_cases[] = {
  { EVENT (", 'effects': {}"), "preconditions", "Add Precondition", "sky",
    EVENT (", 'preconditions': {'sky': '*'}, 'effects': {}") },
  { EVENT (", 'preconditions': {'a': 'x;y'}"), "preconditions", "Add Precondition", "a: z",
    EVENT (", 'preconditions': {'a': 'x;y;z'}") },
  { EVENT (", 'preconditions': {'a': 'x'}"), "preconditions", "Add Precondition", "a: x",
    "!already" },
  { EVENT (""), "preconditions", "Add Precondition", "gold",
    EVENT (", 'preconditions': {'gold': '>= 1'}") },
  { EVENT (", 'preconditions': {'gold': '5'}"), "preconditions/0/0", "Test", "is below",
    EVENT (", 'preconditions': {'gold': '< 5'}") },
  { EVENT (", 'preconditions': {'a': 'x ;  !y'}"), "preconditions/0/1", "Test", "has",
    EVENT (", 'preconditions': {'a': 'x ;  y'}") },
  { EVENT (", 'preconditions': {'a': 'x; y'}"), "preconditions/0/0", "Tag", "b",
    EVENT (", 'preconditions': {'a': 'y', 'b': 'x'}") },
  { EVENT (", 'preconditions': {'a': 'x'}"), "preconditions/0/0", "Tag", "gold",
    EVENT (", 'preconditions': {'gold': '>= 1'}") },
  { EVENT (", 'preconditions': {'a': 'x'}"), "preconditions/0/0", "Remove Precondition", "",
    EVENT (", 'preconditions': {}") },
  { EVENT (", 'effects': {'a': '+x'}"), "effects/0/0", "Label", "\"ü\\ #1",
    EVENT (", 'effects': {'a': '+\\'ü\\\\ #1'}") },
  { EVENT (", 'effects': {\n 'a': 'x',\n 'b': '+y' // why\n}"), "effects/1/0", "Tag", "a",
    EVENT (", 'effects': {\n 'a': 'x; +y'\n // why\n}") },
  { EVENT (", 'effects': {'a': '+x'}"), "effects/0/0", "Label", "x; y", "!semicolon" },
  { EVENT (", 'effects': {'a': 'x'}"), "effects/0/0", "Label", "-y", "!cannot begin" },
  { EVENT (", 'effects': {'a': 'x'}"), "effects/0/0", "Label", " ", "!empty" },
  { EVENT (", 'effects': {'a': 'x'}"), "effects/0/0", "Tag", "<END>", "!ends the history" },
  { EVENT (", 'effects': {'a': 'x'}"), "effects/0/0", "Change", "is cleared",
    EVENT (", 'effects': {'a': ''}") },
  { EVENT (", 'effects': {'a': '-x; +y'}"), "effects/0/0", "Change", "is cleared", "!both" },
  { EVENT (", 'effects': {'a': '-x; +y'}"), "effects/0/1", "Remove Effect", "",
    EVENT (", 'effects': {'a': '-x'}") },
  { EVENT (", 'effects': {'gold': '+=1'}"), "effects/0/0", "Amount", "2d6",
    EVENT (", 'effects': {'gold': '+=2d6'}") },
  { EVENT (""), "effects", "Add Effect", "<END>", EVENT (", 'effects': {'<END>': ''}") },
  { EVENT (""), "influences", "Add Influence", "a: x", EVENT (", 'influences': {'a': {'x': 1}}") },
  { EVENT (", 'influences': {'a': {'x': 1, 'y': 2}}"), "influences/0/1", "Label", "x", "!already" },
  { EVENT (", 'influences': {'a': {'x': 1, 'y': 2.0}}"), "influences/0/1", "Tag", "b",
    EVENT (", 'influences': {'a': {'x': 1}, 'b': {'y': 2.0}}") },
  { EVENT (", 'influences': {'a': {'x; !y': 1}}"), "influences/0/0", "Remove Influence", "",
    EVENT (", 'influences': {'a': {'!y': 1}}") },
  { EVENT (", 'influences': {'a': {'x': 1}}"), "influences/0/0", "Remove Influence", "",
    EVENT ("") },
};

static const Case key_cases[] = {
  { EVENT (""), "weight", "Weight", "+.50", EVENT (", 'weight': 0.50") },
  { EVENT (", 'weight': 1"), "weight", "Weight", "−007", EVENT (", 'weight': -7") },
  { EVENT (""), "weight", "Weight", "1,000", "!number" },
  { EVENT (", 'weight': 'x'"), "weight", "Weight", "1", "!as text" },
  { EVENT (""), "trigger", "Trigger", "auto", EVENT (", 'trigger': 'auto'") },
  { EVENT (", 'trigger': 'auto'"), "trigger", "Trigger", "chance", EVENT ("") },
  { EVENT (", 'trigger': 'player'"), "params/0", "Variable That the Player Gives", "who",
    EVENT (", 'trigger': 'player', 'params': ['who']") },
  { EVENT (", 'trigger': 'player'"), "params/0", "Variable That the Player Gives", "Who",
    "!lower" },
  { EVENT (""), "unique", "Repeats", "true", EVENT (", 'unique': true") },
  { EVENT (""), "when", "Clause That Must Hold", "at(\"a b\")",
    EVENT (", 'when': 'at(\\'a b\\')'") },
  { EVENT (", 'when': 'a'"), "when", "Clause That Must Hold", "", EVENT ("") },
  { EVENT (""), "roll/0", "Name of the Roll", "hurt", EVENT (", 'roll': {'hurt': '1d6'}") },
  { EVENT (", 'roll': {'n': '1d6'}, 'text': '#n#'"), "roll/0", "Name of the Roll", "hurt",
    EVENT (", 'roll': {'hurt': '1d6'}, 'text': '#hurt#'") },
  { EVENT (", 'do': '+a'"), "do/1", "Fact to State (+) or Withdraw (-)", "-b",
    EVENT (", 'do': ['+a', '-b']") },
  { EVENT (", 'do': ['+a', '-b']"), "do/1", "Move or Remove", "up",
    EVENT (", 'do': ['-b', '+a']") },
  { EVENT (""), "modifiers/0", "Clause That Sways the Odds", "war",
    EVENT (", 'modifiers': [{'when': 'war', 'weight': 1}]") },
  { EVENT (""), "outcomes", "Add Outcome", "", EVENT (", 'outcomes': [{'name': 'Outcome 1'}]") },
  { EVENT (", 'outcomes': [{'name': 'B'}, {}]"), "outcomes/1/name", "Name of the Outcome", "B",
    "!already" },
  { EVENT (""), "text/0", "Text", "#gold.s# [a:b] C# [sic] \\#",
    EVENT (", 'text': '#gold.s# [a:b] C\\\\# \\\\[sic\\\\] \\\\#'") },
  { EVENT (", 'text': {'when': 'a', 'text': 'b'}"), "text/0/when", "Condition", "",
    EVENT (", 'text': 'b'") },
  { "{'grammar': {@'ox': 'ox'}}", "text/0/when", "Add a Form, Such as a Plural", "plural",
    "{'grammar': {'ox': {'text': 'ox', 'forms': {'plural': 'ox'}}}}" },
  { "{'grammar': {@'ox': ['a', 'b']}}", "text/1/when", "Condition", "big",
    "{'grammar': {'ox': ['a', {'when': 'big', 'text': 'b'}]}}" },
  { "{'grammar': {@'ox': 'a', 'origin': '#ox#'}}", "title", "Symbol", "yak",
    "{'grammar': {'yak': 'a', 'origin': '#yak#'}}" },
};

static const Case file_cases[] = {
  { "@{\n\t'events': []\n}", "events", "Add Event", "",
    "{\n\t'events': [\n\t\t{\n\t\t\t'name': 'New event',\n\t\t\t'preconditions': {},\n"
    "\t\t\t'effects': {}\n\t\t}\n\t]\n}" },
  { "{'events': [@{'name': 'A 2'}, {'name': 'a'}]}", "title", "Duplicate Event", "",
    "{'events': [{'name': 'A 2'}, {'name': 'A 3'}, {'name': 'a'}]}" },
  { "{'events': [@{'name': 'A'}, {'name': 'B'}]}", "title", "Delete Event", "",
    "{'events': [{'name': 'B'}]}" },
  { "{'events': [@{'name': 'A'}, {'name': 'B c'}]}", "title", "Name of the Event", "b_C",
    "!already" },
  { "{'events': [@{'name': 'A'}, {'name': 'B', 'when': 'happened(A)'}]}", "title",
    "Name of the Event", "Big day",
    "{'events': [{'name': 'Big day'}, {'name': 'B', 'when': 'happened(BigDay)'}]}" },
  { "@{'events': []}", "starting_state", "Add Starting Label", "sky: clear",
    "{'starting_state': {'sky': ['clear']}, 'events': []}" },
  { "@{'starting_state': {'a': 'x'}}", "starting_state", "Add Starting Label", "a: y",
    "{'starting_state': {'a': ['x', 'y']}}" },
  { "@{'starting_state': {'a': ['x']}}", "starting_state/0/0", "Remove Label", "",
    "{'starting_state': {}}" },
  { "@{'starting_state': {'a': []}}", "variables", "Add Variable", "a", "!already" },
  { "@{'variables': {'a': 1}}", "variables/0", "Starting Number", "9007199254740993",
    "{'variables': {'a': 9007199254740993}}" },
  { "@{'events': []}", "repeating_events", "Events can happen again", "false",
    "{'repeating_events': false, 'events': []}" },
  { "@{'events': []}", "stability", "Stability", "2", "{'stability': 2, 'events': []}" },
  { "@{'events': []}", "clock", "Variable That Counts the Rounds", "year",
    "{'clock': 'year', 'events': []}" },
  { "@{'events': []}", "each", "Clause That Gives the Storylines", "isle(i)",
    "{'each': 'isle(i)', 'events': []}" },
  { "@{'events': []}", "names", "Add Display Name", "Ox", "{'events': [], 'names': {'Ox': ''}}" },
  { "@{'events': [{'name' 'A'}]}", "events", "Add Event", "", "!mistake" },
};

static TestDesk *
open_text (const char *path, const char *text)
{
  g_autofree char *json = test_json (text);
  guint cursor;
  g_autoptr (NornSource) source = test_source_new_marked (path, json, "@", &cursor);

  return test_desk_new (norn_compile_text (path, norn_source_text (source)), 0, cursor, TRUE);
}

static void
check_case (const char *path, const Case *at)
{
  g_autoptr (TestDesk) desk = open_text (path, at->before), result = NULL;
  const NornField *field = test_find_field (norn_form_find_row (desk->form, at->row), at->field);
  g_autofree char *after = test_json (at->after);
  g_autoptr (NornSource) source = test_source_new_marked (path, after, "@", &(guint){ 0 });
  const char *expected = norn_source_text (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornPatch) patch = NULL;

  g_test_message ("%s: %s", at->row, at->field);
  g_assert_nonnull (field);
  patch = test_edit_field (field, at->value, &error);
  if (*expected == '!')
    {
      g_assert_error (error, NORN_EDIT_ERROR, 0);
      g_assert_nonnull (strstr (error->message, expected + 1));
      return;
    }
  g_assert_no_error (error);
  result = test_desk_apply (desk, patch);
  g_assert_cmpstr (test_desk_text (result), ==, expected);
}

static void
test_entries_are_edited_in_place (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (entry_cases); i++)
    check_case ("a.json", &entry_cases[i]);
}

static void
test_every_key_can_be_edited (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (key_cases); i++)
    check_case ("a.json", &key_cases[i]);
  for (guint i = 0; i < G_N_ELEMENTS (file_cases); i++)
    check_case ("a.json", &file_cases[i]);
  check_case ("norn.json",
              &(Case){ "{'format': 1}", "seed", "Seed", "7", "{'format': 1, 'seed': 7}" });
  check_case ("norn.json", &(Case){ "{}", "seed", "Seed", "-1", "!whole number" });
  check_case ("norn.json", &(Case){ "{'format': 1}", "sources/0", "File, Folder or Pattern", "a",
                                    "{'format': 1, 'sources': ['a']}" });
}

static char *
read_rows (const NornForm *form, NornFormRowKind kind, const char *prefix)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < form->rows->len; i++)
    {
      const NornFormRow *row = g_ptr_array_index (form->rows, i);
      g_autofree char *words = test_read_row (row);

      if (row->kind == kind && g_str_has_prefix (row->key, prefix))
        g_string_append_printf (text, "%s\n", words);
    }
  return g_string_free (text, FALSE);
}

static void
test_rows_read_as_sentences (void)
{
  g_autoptr (TestDesk) desk =
      open_text ("a.json", EVENT (", 'preconditions': {'settlement': '*; ! ruin', 'war': '!', "
                                  "'gold': '-1; != 2'}, 'effects': {'a': '', 'b': '-x;+y;z', "
                                  "'gold': '3; -= 1d4', '<END>': 1}"));

  test_assert_text (read_rows (desk->form, NORN_ROW_PLAIN, "preconditions/"),
                    "settlement|has any label\nsettlement|has a label, but not|ruin\n"
                    "war|has no label\ngold|is|-1\ngold|is not|2\n");
  test_assert_text (read_rows (desk->form, NORN_ROW_PLAIN, "effects/"),
                    "a|is cleared\nb|loses|x\nb|gains|y\nb|becomes|z\ngold|is set to|3\n"
                    "gold|falls by|1d4\nThe history ends\n");
}

static void
test_what_cannot_be_shown_is_marked (void)
{
  g_autoptr (TestDesk) desk =
      open_text ("a.json", EVENT (", 'effects': {'a': 1, 'gold': 'x'}, 'art': [2], 'roll': 3"));

  test_assert_text (read_rows (desk->form, NORN_ROW_KEPT, ""),
                    "\"a\": 1|A form cannot show this, so it stays as it is.\n"
                    "\"gold\": \"x\"|A form cannot show this, so it stays as it is.\n"
                    "\"art\": [2]|Norn does not use this key, and leaves it as it is.\n"
                    "\"roll\": 3|A form cannot show this, so it stays as it is.\n");
}

static void
test_a_language_has_forms (void)
{
  g_autoptr (TestDesk)
      desk = test_desk_new (
          test_project ("{'events': [{'name': 'A', 'text': 'a'}]}\n== lang/pl.json\n{'text': {}}",
                        NULL, NULL),
          1, NORN_NONE, TRUE),
      added = NULL;
  const NornField *adder =
      test_find_field (norn_form_find_row (desk->form, "text"), "Translate an Event");
  g_autoptr (GPtrArray) offers = norn_field_list_offers (adder);
  g_autoptr (NornPatch) patch =
      test_edit_field (adder, ((NornOffer *) offers->pdata[0])->value, NULL);

  added = test_desk_apply (desk, patch);
  g_assert_nonnull (strstr (test_desk_text (added), "{\"text\": {\"A\": \"\"}}"));
  test_assert_text (read_rows (added->form, NORN_ROW_TITLE, ""), "A\n");
}

/* Only the event at the cursor is read, so the others are as awkward to pass over as can be. */
static void
test_a_long_ruleset_has_short_forms (void)
{
  g_autoptr (GString) text = g_string_new ("{'events': [\r\n");
  g_autoptr (TestDesk) desk = NULL;

  for (guint i = 0; i < 300; i++)
    g_string_append_printf (
        text, "  {'name': 'E%u', // }\r\n   'text': ['\\'}\\\\\\\\'] /* \n{ */},\r\n", i);
  g_string_append (text, "], 'stability': 3}");
  desk = open_text ("a.json", text->str);
  g_assert_cmpuint (desk->form->rows->len, <, 20);
  test_assert_text (read_rows (desk->form, NORN_ROW_PLAIN, "stability"), "Stability|3\n");
  for (guint32 i = 0; i < 300; i += 23)
    {
      test_desk_go (desk, desk->file, desk->latest->program->events.at[i].span.end - i % 3);
      g_assert_cmpstr (test_find_field (desk->form->rows->pdata[0], "Name of the Event")->value, ==,
                       norn_program_event_name (desk->latest->program, i));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/event-forms/entries-are-edited-in-place", test_entries_are_edited_in_place);
  g_test_add_func ("/event-forms/every-key-can-be-edited", test_every_key_can_be_edited);
  g_test_add_func ("/event-forms/rows-read-as-sentences", test_rows_read_as_sentences);
  g_test_add_func ("/event-forms/what-cannot-be-shown-is-marked",
                   test_what_cannot_be_shown_is_marked);
  g_test_add_func ("/event-forms/a-language-has-forms", test_a_language_has_forms);
  g_test_add_func ("/event-forms/a-long-ruleset-has-short-forms",
                   test_a_long_ruleset_has_short_forms);
  return g_test_run ();
}
