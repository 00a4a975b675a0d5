/* Reads a Tracery rule into nodes. A backslash makes the next character plain, anywhere. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/story/writing.h"

typedef struct
{
  NornBuild *build;
  NornGrammar *grammar;
  const NornJsonText *text;
  const char *at; /* in its value */
  guint depth;
  gboolean failed;
} Parser;

static const struct
{
  const char *name;
  NornStoryNodeKind kind;
} modifiers[] = {
  { "a", NORN_STORY_ARTICLE },
  { "capitalize", NORN_STORY_CAPITALIZE },
  { "capitalizeAll", NORN_STORY_CAPITALIZE_ALL },
  { "ed", NORN_STORY_PAST },
  { "firstS", NORN_STORY_FIRST_PLURAL },
  { "form", NORN_STORY_FORM },
  { "lines", NORN_STORY_LIST },
  { "list", NORN_STORY_LIST },
  { "replace", NORN_STORY_REPLACE },
  { "s", NORN_STORY_PLURAL },
};

static void parse_nodes (Parser *self, const char *stops);

static gboolean
accept (Parser *self, char wanted)
{
  if (*self->at != wanted || self->failed)
    return FALSE;
  self->at++;
  return TRUE;
}

static NornSpan
span_from (const Parser *self, const char *start)
{
  const char *value = self->text->string->string;

  return norn_json_text_span (self->text, start - value, self->at - value);
}

static void
fail (Parser *self, const char *start, const char *message, const char *repair)
{
  if (!self->failed)
    norn_error (&self->build->diagnostics, span_from (self, start), repair, "%s", message);
  self->failed = TRUE;
}

static guint32
open_node (Parser *self, NornStoryNodeKind kind, guint32 symbol)
{
  norn_story_add (self->build, nodes, ((NornStoryNode){ kind, .symbol = symbol }));
  return self->grammar->nodes.count - 1;
}

static void
close_node (Parser *self, guint32 node, const char *start)
{
  self->grammar->nodes.at[node].end = self->grammar->nodes.count;
  self->grammar->nodes.at[node].span = span_from (self, start);
}

/* Adds to the grammar's words, up to one of `stops`. */
static NornRange
read_words (Parser *self, const char *stops)
{
  guint32 start = self->grammar->words.count;

  while (strchr (stops, *self->at) == NULL)
    {
      self->at += *self->at == '\\' && self->at[1] != '\0';
      norn_story_add (self->build, words, *self->at);
      self->at++;
    }
  return (NornRange){ start, self->grammar->words.count };
}

static char *
read_name (Parser *self, const char *stops)
{
  NornRange name = read_words (self, stops);

  self->grammar->words.count = name.start;
  return name.start < name.end
             ? g_strndup (self->grammar->words.at + name.start, norn_range_length (name))
             : g_strdup ("");
}

/* arguments = "(" words "," words ")" */
static NornRange
parse_replacement (Parser *self, const char *start)
{
  NornRange words = { self->grammar->words.count };
  gboolean is_whole =
      accept (self, '(') && norn_range_length (read_words (self, ",)#")) > 0 && accept (self, ',');

  norn_story_add (self->build, words, '\0');
  if (is_whole)
    read_words (self, ",)#");
  norn_story_add (self->build, words, '\0');
  words.end = self->grammar->words.count;
  if (!is_whole || !accept (self, ')'))
    fail (self, start, _ ("“replace” takes the words to find and the words to write"),
          _ ("Write it as in “#name.replace(old,new)#”, with \\\\ before a comma or a bracket in "
             "them."));
  return words;
}

static void
report_modifier (Parser *self, const char *start, const char *name)
{
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, name, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (modifiers); i++)
    norn_nearest_offer (&nearest, modifiers[i].name);
  repair = norn_nearest_repair (
      &nearest,
      _ ("The modifiers are a, capitalize, capitalizeAll, ed, firstS, form, lines, list, replace "
         "and s."));
  norn_error (&self->build->diagnostics, span_from (self, start), repair,
              _ ("There is no modifier named “%s”"), name);
  if (nearest.best != NULL)
    norn_diagnostics_offer_fix (&self->build->diagnostics, span_from (self, start), nearest.best);
  self->failed = TRUE;
}

/* form = "(" name ")"     It is no node, since it acts before its symbol is told. */
static void
parse_form (Parser *self, const char *start, guint32 symbol_node)
{
  g_autofree char *name = accept (self, '(') ? read_name (self, ")#") : g_strdup ("");
  g_autofree char *normal = norn_name_normalize (name, -1);

  if (*name == '\0' || !accept (self, ')'))
    fail (self, start, _ ("“form” takes the name of a form"),
          _ ("Write it as in “#beast.form(plural)#”."));
  self->grammar->nodes.at[symbol_node].form = norn_build_symbol (self->build, normal) + 1;
}

/* A list that has words is joined by them alone. */
static NornRange
keep_line_break (Parser *self)
{
  guint32 start = self->grammar->words.count;

  norn_story_add (self->build, words, '\n');
  norn_story_add (self->build, words, '\0');
  return (NornRange){ start, self->grammar->words.count };
}

/* modifier = name | "replace" arguments | "form" form */
static void
parse_modifier (Parser *self, guint32 symbol_node, gboolean *has_list)
{
  const char *start = self->at;
  guint index = 0;
  g_autofree char *name = read_name (self, ".#([]");
  guint32 node;

  while (index < G_N_ELEMENTS (modifiers) && !g_str_equal (modifiers[index].name, name))
    index++;
  if (index == G_N_ELEMENTS (modifiers))
    {
      report_modifier (self, start, name);
      return;
    }
  if (modifiers[index].kind == NORN_STORY_FORM)
    {
      parse_form (self, start, symbol_node);
      return;
    }
  if (modifiers[index].kind == NORN_STORY_LIST && *has_list)
    fail (self, start, _ ("This is a list already"), _ ("Remove the second “list”."));
  *has_list |= modifiers[index].kind == NORN_STORY_LIST;
  node = open_node (self, modifiers[index].kind, NORN_NONE);
  if (modifiers[index].kind == NORN_STORY_REPLACE)
    self->grammar->nodes.at[node].words = parse_replacement (self, start);
  if (g_str_equal (name, "lines"))
    self->grammar->nodes.at[node].words = keep_line_break (self);
  close_node (self, node, start);
}

/* push = name ":" ("POP" | nodes {"," nodes}) */
static guint32
parse_push (Parser *self)
{
  const char *start = self->at;
  g_autofree char *name = read_name (self, ":");
  guint32 node =
      open_node (self, NORN_STORY_PUSH, norn_story_symbol_named (self->build, name, strlen (name)));

  if (*name == '\0')
    fail (self, start, _ ("A name is missing before this colon"),
          _ ("Write it as in “[hero:#name#]”."));
  accept (self, ':');
  if (g_str_has_prefix (self->at, "POP]"))
    {
      self->grammar->nodes.at[node].kind = NORN_STORY_POP;
      g_free (read_name (self, "]"));
      return node;
    }
  do
    {
      guint32 option = open_node (self, NORN_STORY_OPTION, NORN_NONE);

      start = self->at;
      parse_nodes (self, "#[],");
      close_node (self, option, start);
    }
  while (accept (self, ','));
  return node;
}

static gboolean
has_name_and_colon (const char *at)
{
  while (strchr (":#[]", *at) == NULL)
    at += *at == '\\' && at[1] != '\0' ? 2 : 1;
  return *at == ':';
}

static gboolean
holds_only_words (const Parser *self, guint32 node)
{
  while (++node < self->grammar->nodes.count)
    if (self->grammar->nodes.at[node].kind != NORN_STORY_WORDS)
      return FALSE;
  return TRUE;
}

/* action = "[" (push | nodes) "]" */
static void
parse_action (Parser *self)
{
  const char *start = self->at;
  gboolean is_push;
  guint32 node;

  self->at++;
  if (++self->depth > NORN_MAX_NESTING)
    fail (self, start, _ ("Brackets are nested more than 256 levels deep here"),
          _ ("Give some of them a symbol of their own."));
  is_push = has_name_and_colon (self->at);
  node = is_push ? parse_push (self) : open_node (self, NORN_STORY_SILENCE, NORN_NONE);
  if (!is_push)
    parse_nodes (self, "#[]");
  self->depth--;
  if (!accept (self, ']'))
    fail (self, start, _ ("This [ is never closed"),
          _ ("Close it with ]. For the bracket itself, write \\\\[."));
  else if (!is_push && holds_only_words (self, node))
    norn_warning (&self->build->diagnostics, span_from (self, start),
                  _ ("To show them, write \\\\[ and \\\\]. To push, write “[name:text]”."),
                  _ ("Brackets hide what is between them"));
  close_node (self, node, start);
}

static gboolean
is_ever_closed (const char *at)
{
  while (strchr ("#[]", *at) == NULL)
    at += *at == '\\' && at[1] != '\0' ? 2 : 1;
  return *at == '#';
}

/* symbol = name {"." modifier} */
static void
parse_symbol (Parser *self)
{
  const char *start = self->at;
  g_autofree char *name = read_name (self, ".#");
  NornSpan span = span_from (self, start);
  guint32 node;

  if (*name == '\0')
    {
      fail (self, start, _ ("A symbol’s name is missing here"),
            _ ("Write it as in “#hero.capitalize#”. For the sign itself, write \\\\#."));
      return;
    }
  node = open_node (self, NORN_STORY_SYMBOL,
                    norn_story_symbol_named (self->build, name, strlen (name)));
  for (gboolean has_list = FALSE; accept (self, '.');)
    parse_modifier (self, node, &has_list);
  close_node (self, node, start);
  self->grammar->nodes.at[node].span = span;
}

/* tag = "#" {action} [symbol] "#"     Its own pushes are popped after it. */
static void
parse_tag (Parser *self)
{
  guint32 actions = self->grammar->nodes.count, end;
  const char *start = self->at;

  self->at++;
  while (*self->at == '[' && !self->failed)
    parse_action (self);
  end = self->grammar->nodes.count;
  if (!self->failed && (actions == end || *self->at != '#')
      && (is_ever_closed (self->at) || strstr (self->at, ".replace(") != NULL))
    parse_symbol (self);
  if (!accept (self, '#'))
    fail (self, start, _ ("This # is not closed after its symbol"),
          _ ("Write it as in “#[hero:Ada]story.capitalize#”. For the sign itself, write \\\\#."));
  for (; actions < end; actions = self->grammar->nodes.at[actions].end)
    if (self->grammar->nodes.at[actions].kind == NORN_STORY_PUSH)
      close_node (self, open_node (self, NORN_STORY_POP, self->grammar->nodes.at[actions].symbol),
                  start);
}

/* nodes = {words | tag | action} */
static void
parse_nodes (Parser *self, const char *stops)
{
  while (!self->failed)
    if (*self->at == '#')
      parse_tag (self);
    else if (*self->at == '[')
      parse_action (self);
    else if (strchr (stops, *self->at) != NULL)
      return;
    else
      {
        const char *start = self->at;
        guint32 node = open_node (self, NORN_STORY_WORDS, NORN_NONE);

        self->grammar->nodes.at[node].words = read_words (self, stops);
        close_node (self, node, start);
      }
}

NornRange
norn_tracery_read (NornBuild *build, const NornJson *string)
{
  g_auto (NornJsonText) text = norn_json_text (build, string);
  Parser self = { build, &build->program->grammar, &text, string->string };
  guint32 start = self.grammar->nodes.count;

  parse_nodes (&self, "#[]");
  if (accept (&self, ']'))
    fail (&self, self.at - 1, _ ("This ] closes nothing"),
          _ ("For the bracket itself, write \\\\]."));
  return (NornRange){ start, self.grammar->nodes.count };
}
