/* A file as a whole, in the order in which a world is made, with the next step to take. */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"

/* Up to so many objects are shown by their types. */
#define MAX_SORTED_OBJECTS 40
#define MAX_TYPE_ROWS 8

static void
add_summary (NornForm *form, const NornDefinition *definition)
{
  if (g_ptr_array_find (((NornQuestDraft *) form->reading)->inits, definition, NULL))
    norn_add_quest_aside (form, _ ("sets the scene"));
  else
    norn_add_quest_aside (
        form, norn_form_keep (form, norn_summarize_definition (form->reading, definition), g_free));
}

static void
add_types (NornForm *form, const NornDefinition *definition)
{
  NornQuestSpot spot = { form->reading, definition,
                         .index = norn_words_of (definition, NULL).count };

  if (definition->is_broken)
    return;
  norn_add_type_picks (form, spot);
  if (definition->entry->kind == NORN_ENTRY_RELATION)
    norn_add_quest_adder (
        form, spot,
        norn_form_print (form, _ ("Add a Field to %s"), norn_draft_name (spot.draft, definition)),
        norn_quest_set_word, norn_offer_words);
}

static void
add_standing (NornForm *form, const NornDefinition *quest)
{
  norn_add_quest_aside (form, norn_tell_standing (form, quest));
}

static const struct
{
  const char *key, *title, *adder, *hint;
  void (*add_rest) (NornForm *form, const NornDefinition *definition);
} sections[NORN_N_NAMESPACES] = {
  { "types", N_ ("Types"), N_ ("Add Types"), N_ ("Add types: place, item") },
  { "objects", N_ ("Objects"), N_ ("Add Objects"), N_ ("Add objects: home, old mill"), add_types },
  { "relations", N_ ("Relations"), N_ ("Add a Relation"), N_ ("Add a relation: at"), add_types },
  { "lists", N_ ("Lists of Statements"), N_ ("Add a List"), N_ ("Add a list: both ways"),
    add_summary },
  { "groups", N_ ("Groups of Actions"), N_ ("Add a Group"), N_ ("Add a group: travel") },
  { "actions", N_ ("Actions"), N_ ("Add an Action"), N_ ("Add an action: walk"), add_summary },
  { "quests", N_ ("Quests"), N_ ("Add a Quest"), N_ ("Add a quest: go home"), add_standing },
};

static guint
count_in_realm (const NornQuestDraft *draft, NornEntryKind kind)
{
  return norn_range_length (draft->linker->realms.at[draft->realm].definitions[kind]);
}

static gboolean
has_field (const NornQuestDraft *draft)
{
  const NornQuestbook *book = draft->linker->book;

  return book->relations.count > 0 && norn_relation_arity (book, book->relations.count - 1) > 0;
}

/* What a world that has no quest yet lacks first, and the key of the section for it. */
static const char *
find_next_step (const NornQuestDraft *draft, const char **out_key)
{
  const struct
  {
    gboolean is_lacking;
    const char *key, *advice;
  } steps[] = {
    { count_in_realm (draft, NORN_ENTRY_TYPE) == 0, "types",
      N_ ("Step 1 of 6: name the kinds of things in your world.") },
    { count_in_realm (draft, NORN_ENTRY_OBJECT) == 0, "objects",
      N_ ("Step 2 of 6: name the things of each kind, such as “home, old mill”.") },
    { !has_field (draft) && draft->inits->len == 0, "relations",
      N_ ("Step 3 of 6: name what can be said of them, and give each relation a field for each "
          "object that it speaks of. “At” has one place, and “Path” two.") },
    { draft->inits->len == 0, "start", N_ ("Step 4 of 6: say what is true at first.") },
    { count_in_realm (draft, NORN_ENTRY_ACTION) <= draft->inits->len, "actions",
      N_ ("Step 5 of 6: add something that can be done.") },
    { TRUE, "quests", N_ ("Step 6 of 6: add a quest with a goal. Norn finds the plan.") },
  };
  guint step = 0;

  while (!steps[step].is_lacking)
    step++;
  *out_key = steps[step].key;
  return count_in_realm (draft, NORN_ENTRY_QUEST) == 0 ? _ (steps[step].advice) : NULL;
}

static void
add_advice (NornForm *form, const char *key)
{
  const char *due, *advice = find_next_step (form->reading, &due);

  if (advice != NULL && g_str_equal (key, due))
    norn_add_quest_note (form, key, advice);
}

static gboolean
add_fold (NornForm *form, const char *key, const char *title, guint count, gboolean starts_open)
{
  gboolean is_open =
      norn_form_add_fold (form, norn_form_print (form, "quests/%s/fold", key), title, starts_open);

  norn_add_quest_aside (form, count > 0 ? norn_form_print (form, "%u", count) : "");
  return is_open;
}

/* A row for each type, so that it is plain which type a new object gets. FALSE if they are many. */
static gboolean
add_objects_by_type (NornForm *form, const GPtrArray *objects)
{
  const NornQuestDraft *draft = form->reading;
  g_autoptr (GPtrArray) types = norn_draft_list (draft, NORN_ENTRY_TYPE);

  if (types->len == 0 || types->len > MAX_TYPE_ROWS || objects->len > MAX_SORTED_OBJECTS)
    return FALSE;
  for (guint i = 0; i < types->len; i++)
    {
      const char *name = norn_draft_name (draft, types->pdata[i]);

      norn_form_add_row (form, NORN_ROW_PLAIN, "objects/of/%u", i);
      norn_form_add_words (form, name);
      norn_add_quest_field (
          form, (NornQuestSpot){ draft, types->pdata[i], .index = NORN_ENTRY_OBJECT },
          (NornField){ NORN_FIELD_LINE,
                       norn_form_print (form, _ ("Add Objects of the Type %s"), name),
                       .hint = _ ("Add, with commas between") },
          norn_quest_declare, NULL);
      form->depth++;
      for (guint j = 0, shown = 0; j < objects->len; j++)
        {
          NornWords own = norn_words_after_name (objects->pdata[j], NULL);

          if (own.count == 0 || own.at->value != norn_definition_words (types->pdata[i])->value)
            continue;
          if (shown++ == 0)
            norn_form_add_row (form, NORN_ROW_PLAIN, "objects/of/%u/links", i);
          norn_add_quest_link (form, objects->pdata[j], NULL);
        }
      form->depth--;
    }
  return TRUE;
}

static void
add_section (NornForm *form, NornEntryKind kind, gboolean starts_open)
{
  const NornQuestDraft *draft = form->reading;
  g_autoptr (GPtrArray) all = norn_draft_list (draft, kind), own = g_ptr_array_new ();
  const char *key = sections[kind].key;

  for (guint i = 0; i < all->len; i++)
    if (((const NornDefinition *) all->pdata[i])->entry->span.file == draft->file)
      g_ptr_array_add (own, all->pdata[i]);
  if (!add_fold (form, key, _ (sections[kind].title), own->len, starts_open))
    return;
  add_advice (form, key);
  if (kind == NORN_ENTRY_OBJECT && add_objects_by_type (form, own))
    return;
  norn_add_links (form, key, own, sections[kind].add_rest);
  norn_form_add_row (form, NORN_ROW_PLAIN, "%s/new", key);
  norn_add_quest_field (
      form, (NornQuestSpot){ draft, .index = kind },
      (NornField){ NORN_FIELD_LINE, _ (sections[kind].adder), .hint = _ (sections[kind].hint) },
      norn_quest_declare, NULL);
}

/* The first init action, or the list that is all that it adds. */
static NornQuestSpot
find_starting_facts (const NornQuestDraft *draft)
{
  NornQuestSpot spot = { draft, draft->inits->len > 0 ? draft->inits->pdata[0] : NULL, NULL,
                         NORN_ITEM_ADD };
  g_autoptr (GPtrArray) items = spot.owner != NULL ? norn_spot_list_items (&spot) : NULL;
  const NornDefinition *list = items != NULL && items->len == 1 ? norn_draft_find_target (
                                   draft, norn_draft_item_name (draft, spot.owner, items->pdata[0]))
                                                                : NULL;

  if (list != NULL && list->entry->kind == NORN_ENTRY_LIST && norn_target_arity (list) == 0)
    return (NornQuestSpot){ draft, list, NULL, NORN_ITEM_BODY };
  return spot;
}

static void
add_starting_facts (NornForm *form)
{
  const NornQuestDraft *draft = form->reading;
  NornQuestSpot spot = find_starting_facts (draft);
  gboolean starts_open = spot.owner == NULL || spot.owner->entry->span.file == draft->file;

  if (!add_fold (form, "start", _ ("Starting Facts"),
                 spot.owner != NULL ? norn_definition_count (spot.owner, spot.part) : 0,
                 starts_open))
    return;
  if (spot.owner == NULL || !spot.owner->is_broken)
    norn_add_statements (form, spot, "start", NULL, _ ("Add a Starting Fact"), NULL);
  add_advice (form, "start");
  if (draft->inits->len > 1 && spot.owner != NULL)
    norn_add_quest_note (form, "start/whose",
                         norn_form_print (form,
                                          _ ("These are the facts of “%s”, one of %u actions "
                                             "that can set the scene."),
                                          norn_draft_name (draft, spot.owner), draft->inits->len));
}

void
norn_describe_overview (NornForm *form)
{
  for (NornEntryKind kind = NORN_ENTRY_TYPE; kind <= NORN_ENTRY_RELATION; kind++)
    add_section (form, kind, TRUE);
  add_starting_facts (form);
  add_section (form, NORN_ENTRY_ACTION, TRUE);
  add_section (form, NORN_ENTRY_QUEST, TRUE);
  add_section (form, NORN_ENTRY_LIST, FALSE);
  add_section (form, NORN_ENTRY_GROUP, FALSE);
}
