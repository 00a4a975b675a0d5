#include "plain.h"

#define RELATIONS 4
#define FACTS 16
#define ALL_OBJECTS ((1U << PLAIN_OBJECTS) - 1)

static const guint arities[RELATIONS] = { 0, 1, 1, 2 };
static const guint first_bits[RELATIONS] = { 0, 1, 4, 7 };

static guint
pick (GRand *rand, guint count)
{
  return g_rand_int_range (rand, 0, (gint) count);
}

static PlainAtoms
pick_atoms (GRand *rand, guint least, guint most, guint parameters, gboolean are_conditions)
{
  PlainAtoms atoms = { least + pick (rand, most - least + 1) };

  for (guint i = 0; i < atoms.count; i++)
    {
      atoms.at[i].relation = pick (rand, RELATIONS);
      atoms.at[i].is_negated = are_conditions && pick (rand, 5) == 0;
      for (guint field = 0; field < 2; field++)
        atoms.at[i].arguments[field] = parameters > 0 && pick (rand, 8) > 0
                                           ? PLAIN_OBJECTS + pick (rand, parameters)
                                           : pick (rand, PLAIN_OBJECTS);
    }
  return atoms;
}

static PlainQuest
pick_quest (GRand *rand, guint index)
{
  PlainQuest quest = { .is_main = index % 2 == 0, .reopens = index > 1 && pick (rand, 2) == 0 };

  quest.actions = pick (rand, 1U << PLAIN_ACTIONS);
  quest.actions |= pick (rand, 1U << PLAIN_ACTIONS);
  quest.objects =
      pick (rand, 4) > 0 ? ALL_OBJECTS : ALL_OBJECTS & ~(1U << pick (rand, PLAIN_OBJECTS));
  quest.subquests = index == 3 ? 0 : index == 1 ? 8 : 10;
  quest.preconditions = pick_atoms (rand, 0, 1, 0, TRUE);
  quest.goal_count = 1 + pick (rand, 2);
  for (guint goal = 0; goal < quest.goal_count; goal++)
    quest.goals[goal] = pick_atoms (rand, quest.is_main ? 2 : 1, quest.is_main ? 3 : 1, 0, TRUE);
  return quest;
}

PlainWorld
plain_world_new (GRand *rand)
{
  static const NornQuestStatus commands[] = { NORN_QUEST_INACTIVE, NORN_QUEST_UNKNOWN,
                                              NORN_QUEST_DONE, NORN_QUEST_UNREACHABLE };
  PlainWorld world = { pick (rand, 1U << FACTS) };

  world.start &= pick (rand, 1U << FACTS);
  for (guint i = 0; i < PLAIN_ACTIONS; i++)
    {
      PlainAction *action = &world.actions[i];

      action->parameters = pick (rand, 2) == 0 ? PLAIN_PARAMETERS : pick (rand, 2);
      action->is_abstract = i < 2;
      action->pre = pick_atoms (rand, !action->is_abstract, 2, action->parameters, TRUE);
      action->rem = pick_atoms (rand, 1, 2, action->parameters, FALSE);
      action->add = pick_atoms (rand, 1, 2, action->parameters, FALSE);
      action->commanded = pick (rand, 6) == 0 ? pick (rand, 2) : NORN_NONE;
      action->command = commands[pick (rand, G_N_ELEMENTS (commands))];
    }
  for (guint i = 0; i < PLAIN_QUESTS; i++)
    world.quests[i] = pick_quest (rand, i);
  return world;
}

void
plain_world_add_assumptions (PlainWorld *world, GRand *rand)
{
  guint relation = 1 + pick (rand, RELATIONS - 1);
  guint facts = (relation < 3 ? 7U : 511U) << first_bits[relation];

  world->start &= ~facts | pick (rand, 1U << FACTS);
  for (PlainQuest *quest = world->quests; quest < world->quests + PLAIN_QUESTS; quest++)
    {
      quest->assumed = pick (rand, 1U << FACTS);
      quest->assumed = facts & (quest->assumed | pick (rand, 1U << FACTS));
      for (guint i = 0; i < PLAIN_ACTIONS; i++)
        for (guint j = 0; j < world->actions[i].add.count; j++)
          if (world->actions[i].add.at[j].relation == relation)
            quest->actions &= ~(1U << i);
    }
}

static void
write_atoms (GString *text, const char *heading, const PlainAtoms *atoms)
{
  g_string_append (text, heading);
  for (const PlainAtom *atom = atoms->at; atom < atoms->at + atoms->count; atom++)
    {
      g_string_append_printf (text, "; %sR%u(", atom->is_negated ? "~" : "", atom->relation);
      for (guint i = 0; i < arities[atom->relation]; i++)
        g_string_append_printf (text, "%s%c%u", i > 0 ? ", " : "",
                                atom->arguments[i] < PLAIN_OBJECTS ? 'o' : 'p',
                                atom->arguments[i] % PLAIN_OBJECTS);
      g_string_append_c (text, ')');
    }
}

static void
write_set (GString *text, const char *heading, char letter, guint set)
{
  g_string_append (text, heading);
  for (guint i = 0; set >> i != 0; i++)
    if (set >> i & 1)
      g_string_append_printf (text, "; %c%u", letter, i);
}

static void
write_action (GString *text, guint index, const PlainAction *action)
{
  static const char *const commands[] = { [NORN_QUEST_INACTIVE] = "INACTIVE",
                                          [NORN_QUEST_UNKNOWN] = "ACTIVE 0",
                                          [NORN_QUEST_DONE] = "DONE 0",
                                          [NORN_QUEST_UNREACHABLE] = "UNREACHABLE" };

  g_string_append_printf (text, "\naction %sA%u:", action->is_abstract ? "N/A " : "", index);
  for (guint i = 0; i < action->parameters; i++)
    g_string_append_printf (text, "; p%u : T", i);
  if (action->commanded != NORN_NONE)
    g_string_append_printf (text, "; status Q%u %s", action->commanded, commands[action->command]);
  write_atoms (text, "; pre", &action->pre);
  write_atoms (text, "; rem", &action->rem);
  write_atoms (text, "; add", &action->add);
}

static guint
bit_of (const PlainAtom *atom, const guint32 *objects, guint *mentioned)
{
  guint bit = 0;

  for (guint i = 0; i < arities[atom->relation]; i++)
    {
      guint object = atom->arguments[i] < PLAIN_OBJECTS || objects == NULL
                         ? atom->arguments[i]
                         : objects[atom->arguments[i] - PLAIN_OBJECTS];

      bit = bit * PLAIN_OBJECTS + object;
      *mentioned |= 1U << object;
    }
  return 1U << (first_bits[atom->relation] + bit);
}

guint
plain_bit (const NornQuestFact *fact)
{
  PlainAtom atom = { fact->relation };

  for (guint i = 0; i < arities[fact->relation]; i++)
    atom.arguments[i] = fact->objects[i];
  return bit_of (&atom, NULL, &(guint){ 0 });
}

/* Some come more than once. */
static void
write_facts (GString *text, const char *heading, guint facts)
{
  g_string_append (text, heading);
  for (guint i = 0; i < RELATIONS * 9; i++)
    {
      PlainAtoms one = { 1, { { i / 9, { i / 3 % 3, i % 3 } } } };

      if (facts & bit_of (one.at, NULL, &(guint){ 0 }))
        write_atoms (text, "", &one);
    }
}

char *
plain_world_write (const PlainWorld *world)
{
  GString *text = g_string_new ("type T\nobject o0 : T\nobject o1 : T\nobject o2 : T\n"
                                "rel R0()\nrel R1(T)\nrel R2(T)\nrel R3(T, T)");

  for (guint i = 0; i < PLAIN_ACTIONS; i++)
    write_action (text, i, &world->actions[i]);
  write_facts (text, "\naction Init:; pre; rem; add", world->start);
  for (guint i = 0; i < PLAIN_QUESTS; i++)
    {
      const PlainQuest *quest = &world->quests[i];

      g_string_append_printf (text, "\n%squest Q%u:%s", quest->is_main ? "main_" : "", i,
                              quest->reopens ? "; options:; reopens" : "");
      write_atoms (text, "; preconditions:", &quest->preconditions);
      for (guint goal = 0; goal < quest->goal_count; goal++)
        write_atoms (text, "; goal:", &quest->goals[goal]);
      write_set (text, "; actions:", 'A', quest->actions);
      write_set (text, "; objects:", 'o', quest->objects);
      write_set (text, "; subquests:", 'Q', quest->subquests);
      write_facts (text, "; assumes:", quest->assumed);
    }
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

GArray *
plain_list_moves (const PlainWorld *world)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (NornMove));

  for (guint action = 0; action < PLAIN_ACTIONS; action++)
    for (guint a = 0; a < (world->actions[action].parameters > 0 ? PLAIN_OBJECTS : 1); a++)
      for (guint b = 0; b < (world->actions[action].parameters > 1 ? PLAIN_OBJECTS : 1); b++)
        g_array_append_val (moves, ((NornMove){ action, { a, b } }));
  return moves;
}

gboolean
plain_holds (const PlainQuest *quest, guint facts, const PlainAtoms *atoms, const guint32 *objects)
{
  guint mentioned = 0;

  for (guint i = 0; i < atoms->count; i++)
    if (((facts & bit_of (&atoms->at[i], objects, &mentioned)) != 0) == atoms->at[i].is_negated)
      return FALSE;
  return quest == NULL || (mentioned & ~quest->objects) == 0;
}

gboolean
plain_allows (const PlainWorld *world, const PlainQuest *quest, guint facts, const NornMove *move)
{
  const PlainAction *action = &world->actions[move->action];

  if (quest == NULL ? action->is_abstract
                    : !(quest->actions >> move->action & 1)
                          || (action->parameters == 2 && move->objects[0] == move->objects[1]))
    return FALSE;
  for (guint i = 0; quest != NULL && i < action->parameters; i++)
    if (!(quest->objects >> move->objects[i] & 1))
      return FALSE;
  return plain_holds (quest, facts, &action->pre, move->objects);
}

guint
plain_apply (const PlainWorld *world, guint facts, const NornMove *move)
{
  const PlainAction *action = &world->actions[move->action];
  guint mentioned = 0;

  for (guint i = 0; i < action->rem.count; i++)
    facts &= ~bit_of (&action->rem.at[i], move->objects, &mentioned);
  for (guint i = 0; i < action->add.count; i++)
    facts |= bit_of (&action->add.at[i], move->objects, &mentioned);
  return facts;
}

void
plain_move (const PlainWorld *world, PlainState *state, const NornMove *move)
{
  const PlainAction *action = &world->actions[move->action];

  state->facts = plain_apply (world, state->facts, move);
  if (action->commanded == NORN_NONE)
    return;
  state->statuses[action->commanded] = action->command;
  state->goals[action->commanded] = 0;
}

/* An entry is a state, with its distance above it. */
static void
enqueue (GArray *queue, guint8 *seen, guint state, guint distance)
{
  if (!seen[state])
    g_array_append_val (queue, (guint){ state | distance << FACTS });
  seen[state] = TRUE;
}

guint
plain_measure (const PlainWorld *world, const PlainQuest *quest, guint facts, guint goal,
               guint awaited)
{
  g_autoptr (GArray) moves = plain_list_moves (world);
  g_autofree guint8 *seen = g_new0 (guint8, 1U << FACTS);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));

  enqueue (queue, seen, facts, 0);
  for (guint next = 0; next < queue->len; next++)
    {
      guint state = g_array_index (queue, guint, next) & ((1U << FACTS) - 1);
      guint distance = g_array_index (queue, guint, next) >> FACTS;

      if (plain_holds (quest, state, &quest->goals[goal], NULL))
        return distance;
      for (guint i = 0; i < moves->len; i++)
        {
          const NornMove *move = &g_array_index (moves, NornMove, i);

          if (plain_allows (world, quest, state, move))
            enqueue (queue, seen, plain_apply (world, state, move), distance + 1);
        }
      for (guint bit = 1; bit <= awaited; bit <<= 1)
        enqueue (queue, seen, state | (awaited & bit), distance + 1);
    }
  return NORN_NONE;
}

void
plain_settle (const PlainWorld *world, PlainState *state)
{
  for (guint i = 0; i < PLAIN_QUESTS; i++)
    {
      const PlainQuest *quest = &world->quests[i];
      NornQuestStatus *status = &state->statuses[i];

      if (*status == NORN_QUEST_INACTIVE && quest->is_main
          && plain_holds (NULL, state->facts, &quest->preconditions, NULL))
        *status = NORN_QUEST_UNKNOWN;
      if (*status == NORN_QUEST_INACTIVE || *status == NORN_QUEST_DONE
          || (*status == NORN_QUEST_UNREACHABLE && !quest->reopens))
        continue;
      *status = NORN_QUEST_UNREACHABLE;
      for (guint goal = quest->reopens ? 0 : state->goals[i];
           goal < quest->goal_count && *status == NORN_QUEST_UNREACHABLE; goal++)
        {
          guint distance = plain_measure (world, quest, state->facts, goal, quest->assumed);

          state->goals[i] = goal;
          if (distance != NORN_NONE)
            *status = distance > 0 ? NORN_QUEST_REACHABLE : NORN_QUEST_DONE;
        }
    }
}

gboolean
plain_open_subquests (const PlainWorld *world, PlainState *state, guint quest, const NornMove *head)
{
  guint after = plain_apply (world, state->facts, head);
  gboolean has_opened = FALSE;

  for (guint i = 0; i < PLAIN_QUESTS && world->actions[head->action].is_abstract; i++)
    for (guint goal = 0; goal < world->quests[i].goal_count; goal++)
      if ((world->quests[quest].subquests >> i & 1) && state->statuses[i] == NORN_QUEST_INACTIVE
          && plain_holds (NULL, state->facts, &world->quests[i].preconditions, NULL)
          && plain_holds (NULL, after, &world->quests[i].goals[goal], NULL))
        {
          state->statuses[i] = NORN_QUEST_UNKNOWN;
          has_opened = TRUE;
        }
  return has_opened;
}
