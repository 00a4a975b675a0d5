/* Norn's runtime, for games: load a designer's bundle, run worlds of it, and read what happens.
 * It is C11 and C++, and needs only the C library. Norn's docs/shipping.md is the guide.
 *
 * Threads. A program never changes, so worlds on different threads may share one. A world belongs
 * to one thread at a time, even for reading.
 *
 * Failure. A call that does not give NORN_OK leaves its world as it was, and its `out_` pointer
 * NULL. Any allocation may fail; after NORN_NO_MEMORY the world may have to catch up again.
 *
 * Text is UTF-8, and a pattern or a field that is not is NORN_INVALID. No call keeps a pointer to
 * your text.
 */
#ifndef NORN_H
#define NORN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define NORN_BEGIN_DECLS extern "C" {
#define NORN_END_DECLS }
#else
#define NORN_BEGIN_DECLS
#define NORN_END_DECLS
#endif
/* clang-format on */

NORN_BEGIN_DECLS

/* ---- Basics ---- */

typedef struct NornProgram NornProgram; /* all that the designer wrote */
typedef struct NornWorld NornWorld;     /* one playing of a program */

/* Stands for "no quest", "no storyline", "no step" and so on. */
#define NORN_NONE UINT32_MAX

/* Later releases only add to the end of this, and of every other enum. */
typedef enum
{
  NORN_OK,
  NORN_ENDED,        /* an <END> has occurred, so nothing more can */
  NORN_STALLED,      /* no event is eligible; a move or a new fact may change that */
  NORN_NOT_ELIGIBLE, /* the event or move that was asked for is blocked */
  NORN_BUDGET_SPENT, /* there is more to do: call again */
  NORN_NO_MEMORY,
  NORN_PAST_LIMIT,
  NORN_INVALID,    /* an argument is malformed, or names something that does not exist */
  NORN_UNSETTLED,  /* call norn_world_catch_up() first */
  NORN_FAULT,      /* the rules or a text have no answer, as for a paradox */
  NORN_REFUSED,    /* the step would have led to such a fault, so it was not taken */
  NORN_UNREADABLE, /* a bundle or a save is refused; its NornFlaw tells why */
} NornStatus;

/* A few words of English, for a log. They last for ever. */
const char *norn_status_text (NornStatus status);

/* `resize` works as realloc does, is told the block's old size, and frees when `new_size` is 0.
 * If it is NULL, the C library's allocator is used. */
typedef struct
{
  void *(*resize) (void *data, void *block, size_t old_size, size_t new_size);
  void *data;
} NornAllocator;

/* Gives the user's wording for an English sentence, keeping its {1} and {2}. NULL keeps it. */
typedef const char *(*NornTranslator) (const char *sentence);

/* Why a bundle or a save was refused. */
typedef enum
{
  NORN_FLAW_NONE,
  NORN_FLAW_FOREIGN, /* it is some other kind of file */
  NORN_FLAW_CUT,
  NORN_FLAW_DAMAGED,
  NORN_FLAW_NEWER, /* than this runtime reads */
} NornFlawKind;

typedef struct
{
  NornFlawKind kind;
  uint32_t version; /* of the file's format, or 0 if that could not be read */
} NornFlaw;

/* Writes it as a sentence, as snprintf() does. */
size_t norn_write_flaw (NornFlaw flaw, NornTranslator translate, char *text, size_t size);

/* ---- Programs. Their names last as long as they do. ---- */

/* Makes a program of a bundle, which is what `norn export --to bundle` writes. It keeps no pointer
 * to `bytes`. `allocator` and `out_flaw` may be NULL. On NORN_UNREADABLE or NORN_NO_MEMORY,
 * `*out_program` is NULL. */
NornStatus norn_program_load (const void *bytes, size_t size, const NornAllocator *allocator,
                              NornProgram **out_program, NornFlaw *out_flaw);
/* Free a program only after its worlds. */
void norn_program_free (NornProgram *program);

/* The project's `name`, or NULL. */
const char *norn_program_name (const NornProgram *program);
/* Gives the project's `seed`, if it has one. Else `out_seed` is left as it is. */
bool norn_program_seed (const NornProgram *program, uint64_t *out_seed);

/* Language 0 is that of the sources, whose code is empty. The others are the files in lang/, and
 * fall back on it for what they lack. */
uint32_t norn_program_count_languages (const NornProgram *program);
const char *norn_program_language_code (const NornProgram *program, uint32_t language);
/* NORN_NONE if none has exactly this code. */
uint32_t norn_program_find_language (const NornProgram *program, const char *code);
/* What it calls itself, or else its code. */
const char *norn_program_language_name (const NornProgram *program, uint32_t language);
bool norn_program_language_is_model_made (const NornProgram *program, uint32_t language);

/* Of an action or a player's event, and the fields of a quest's relation. */
#define NORN_MAX_PARAMETERS 32

/* An action with its objects, by their numbers in one program. */
typedef struct
{
  uint32_t action;
  uint32_t objects[NORN_MAX_PARAMETERS];
} NornMove;

/* Reads `Walk(town, forest)`; in a script's later worlds, `[world] Walk(town, forest)`. False if a
 * name is unknown, or an object does not fit. */
bool norn_program_read_move (const NornProgram *program, const char *text, NornMove *out_move);

/* ---- Worlds ---- */

/* All zero is a good default. */
typedef struct
{
  NornAllocator allocator;
  uint64_t seed;
  bool no_repeat;           /* each event occurs at most once, unless it says `"unique": false` */
  uint32_t max_facts;       /* 0 for a hundred million */
  NornTranslator translate; /* for explanations */
  bool has_init;            /* `init` replaces the init actions of its own world of a script */
  NornMove init;

  /* These are for Norn's own tools. Leave them zero. */
  bool is_read_only;         /* no fact will be stated later */
  uint32_t stops_at_verdict; /* it reads the rule files only up to the verdict before this one */
  const void *save;          /* with `seed`, what norn_world_restore() starts from */
  size_t save_size;
  uint64_t save_checksum;
} NornWorldConfig;

/* `config` may be NULL. The world has yet to settle on its start. */
NornStatus norn_world_new (const NornProgram *program, const NornWorldConfig *config,
                           NornWorld **out_world);
/* The copy has the whole history, and the same allocator. It has yet to settle. */
NornStatus norn_world_copy (const NornWorld *world, NornWorld **out_world);
void norn_world_free (NornWorld *world);
/* Goes back to step 0 and drops the rest. It cannot fail. After a restore or norn_world_forget(),
 * step 0 is not the start of the game: for a new game, make a new world. */
void norn_world_restart (NornWorld *world, uint64_t seed);
const NornProgram *norn_world_program (const NornWorld *world);

/* ---- Each frame ----
 *
 * A history is made of *steps*: an event, a tick of the clock, a player's move or a changed fact.
 * Step 0 is the start. A call that takes a step only begins it, and norn_world_catch_up() *settles*
 * it: the rules follow, `auto` events occur, and quests are planned. Until then the next step gives
 * NORN_UNSETTLED, and reads see the steps that have settled. */

/* A budget counts work, not time, so how the work is sliced never changes a result. */
#define NORN_MILLISECOND 50000 /* about that, on a desktop */
#define NORN_UNLIMITED INT64_MAX

/* NORN_OK once the world has settled. After NORN_BUDGET_SPENT, NORN_NO_MEMORY or NORN_REFUSED,
 * call it again. */
NornStatus norn_world_catch_up (NornWorld *world, int64_t budget);
/* How many steps have settled. It is 0 until the start has. */
uint32_t norn_world_count_steps (const NornWorld *world);

/* Takes the next turn of the round: a storyline draws one event, or the clock ticks. */
NornStatus norn_world_step (NornWorld *world);
/* Whether the last round is over. With a clock, that is just after a tick. */
bool norn_world_is_between_rounds (const NornWorld *world);
/* Whether the main storyline has had its <END>. The world can still be read. */
bool norn_world_has_ended (const NornWorld *world);

/* ---- Storylines. They are numbered as they are first met, and keep their numbers until the world
 * forgets or is freed. Some may never begin. In another world, find them by name. ---- */

/* The main storyline, and its ruleset: all those without `each`. */
#define NORN_MAIN 0U

typedef struct
{
  const char *name; /* its binding, as in `Tau` or `Ann, Bob`; empty for the main one */
  uint32_t ruleset;
  bool has_begun; /* by the present */
  bool is_active; /* its binding holds, so it takes turns unless it has ended */
  bool has_ended;
} NornStorylineInfo;

uint32_t norn_world_count_storylines (const NornWorld *world);
/* One that does not exist has no name, and has not begun. The name lasts until the next step. */
NornStorylineInfo norn_world_storyline (const NornWorld *world, uint32_t storyline);
/* NORN_NONE if the world has met none of exactly this name. */
uint32_t norn_world_find_storyline (const NornWorld *world, uint32_t ruleset, const char *name);
/* Draws an event in one storyline. Out of its turn, that leaves the round where it is. NORN_ENDED
 * and NORN_STALLED are then of that storyline alone. */
NornStatus norn_world_step_storyline (NornWorld *world, uint32_t storyline);

/* ---- Reading ----
 *
 * A read takes a settled `step`, or NORN_NOW for the last. What it gives through `out_` is yours:
 * it needs neither the world nor the program, and one norn_free() frees all of it.
 *
 * Facts, news and statuses may be read at any time. Reads that take a `language`, and explanations,
 * move the rules to their step and back, so make them when something has changed, not each frame.
 * A language that the program lacks, such as NORN_NONE, reads as language 0. */

#define NORN_NOW UINT32_MAX

/* It accepts NULL. */
void norn_free (void *result);

typedef enum
{
  NORN_TYPE_NAME,
  NORN_TYPE_NUMBER,
  NORN_TYPE_DICE,
  NORN_TYPE_BLANK, /* an argument that the player has yet to give */
} NornValueType;

typedef struct
{
  NornValueType type;
  const char *text;               /* of any type: `Tau`, `12`, `7/12`, `2d6+3` or `?` */
  double number;                  /* these three are 0 unless it is a number */
  int64_t numerator, denominator; /* exactly, in lowest terms */
  const char *variable;           /* that it is the value of, in a move or an event; else empty */
} NornValueInfo;

/* A *pattern* is a name and its fields: `price(Tau, Food, ?)`. A field is a name, a "name in
 * quotes", a number, dice, or `?` for anything. As with printf(), it may also be `%s` for a name,
 * which then needs no quotes; `%d`, `%u`, `%ld` or `%lld`; or `%f` or `%g`, to nine decimals.
 * A pattern that is just "%s" takes all its text from the argument. */
#if defined(__clang__)
#define NORN_PATTERN(index) __attribute__ ((format (printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define NORN_PATTERN(index) __attribute__ ((format (gnu_printf, index, (index) + 1)))
#else
#define NORN_PATTERN(index)
#endif

/* ---- Facts. Tags, variables and the statements of quests are facts too, and are given as the
 * rules write them. A relation that no source names is NORN_INVALID. ---- */

typedef struct
{
  const char *text; /* `price(Tau, Food, 12)` */
  const NornValueInfo *fields;
  uint32_t field_count;
} NornFactInfo;

typedef struct
{
  const NornFactInfo *at;
  uint32_t count;
} NornFactList;

/* The facts, stated or derived, that begin with the pattern's fields. They are in the order of
 * their fields: numbers by size, then dice, then names. */
NornStatus norn_world_find_facts (NornWorld *world, uint32_t step, NornFactList **out_facts,
                                  const char *pattern, ...) NORN_PATTERN (4);

/* Each of these is a step, unless there is nothing to change. Stating a variable replaces its
 * number. A pattern withdraws that very fact, or else all the stated ones that it matches. */
NornStatus norn_world_state (NornWorld *world, const char *fact, ...) NORN_PATTERN (2);
NornStatus norn_world_withdraw (NornWorld *world, const char *pattern, ...) NORN_PATTERN (2);

/* ---- The player's moves ---- */

typedef enum
{
  NORN_MOVE_EVENT,    /* whose `trigger` is `player` */
  NORN_MOVE_ACTION,   /* of the quests */
  NORN_MOVE_SUBQUEST, /* only in a plan: an N/A action */
  NORN_MOVE_WAIT,     /* likewise: it awaits what the quest `assumes` */
} NornMoveKind;

typedef struct
{
  NornMoveKind kind;
  const char *text;  /* `Sell(Food)`, as norn_world_make_move() takes it */
  const char *name;  /* `Sell` */
  const char *title; /* for the player: "Sell the food" */
  const NornValueInfo *arguments;
  uint32_t argument_count;
} NornMoveInfo;

typedef struct
{
  const NornMoveInfo *at;
  uint32_t count;
} NornMoveMenu;

/* The legal moves at the last settled step: those of one `name`, or all for NULL. Events come
 * before actions, each in source order and then by their arguments. A name that is no player's
 * event and no action is NORN_INVALID. */
NornStatus norn_world_list_moves (NornWorld *world, const char *name, uint32_t language,
                                  NornMoveMenu **out_menu);
/* Takes a move as a step: `norn_world_make_move (world, "%s", menu->at[i].text)`. A blank must be
 * filled in first. Here `%s` is what the player typed, so it may also be a number or dice. */
NornStatus norn_world_make_move (NornWorld *world, const char *move, ...) NORN_PATTERN (2);

/* ---- Quests. They are numbered from 0. ---- */

typedef enum
{
  NORN_QUEST_INACTIVE,
  NORN_QUEST_REACHABLE,
  NORN_QUEST_DONE,
  NORN_QUEST_UNREACHABLE,
  NORN_QUEST_UNKNOWN,
} NornQuestStatus;

uint32_t norn_program_count_quests (const NornProgram *program);
const char *norn_program_quest_name (const NornProgram *program, uint32_t quest);
/* The first of exactly this name, or NORN_NONE. */
uint32_t norn_program_find_quest (const NornProgram *program, const char *name);

typedef struct
{
  const char *title;
  NornQuestStatus status;
  uint32_t goal;            /* which of its goals it pursues, from 0 */
  uint32_t parent;          /* the quest that opened it, or NORN_NONE */
  const NornMoveInfo *plan; /* empty unless it is reachable */
  uint32_t plan_length;
  const NornMoveInfo *hint; /* what to do next, within a subquest if need be; or NULL */
} NornQuestInfo;

/* At the last settled step. A quest that does not exist is inactive. */
NornQuestStatus norn_world_quest_status (const NornWorld *world, uint32_t quest);
NornStatus norn_world_read_quest (NornWorld *world, uint32_t step, uint32_t quest,
                                  uint32_t language, NornQuestInfo **out_quest);

/* ---- What happened. To poll, keep a count of the steps that you have seen:
 *
 *   for (; seen < norn_world_count_steps (world); seen++)
 *     ... norn_world_list_news (world, seen, &news) ...
 * ---- */

typedef enum
{
  NORN_NEWS_EVENT, /* `values` are its cast and its rolls */
  NORN_NEWS_ACTION,
  NORN_NEWS_TICK, /* of the clock `name`, whose new reading is the one value */
  NORN_NEWS_FACT_WENT,
  NORN_NEWS_FACT_CAME,
  NORN_NEWS_QUEST, /* it has a new status or goal */
} NornNewsKind;

typedef struct
{
  NornNewsKind kind;
  const char *name; /* of the event, action, relation or quest */
  const NornValueInfo *values;
  uint32_t value_count;
  const char *outcome;    /* an event's, or empty */
  uint32_t storyline;     /* an event's */
  NornQuestStatus status; /* a quest's */
} NornNewsInfo;

typedef struct
{
  const NornNewsInfo *at;
  uint32_t count;
} NornNewsList;

/* What occurred in a step, in order; then the facts that it changed; and then the quests. The facts
 * with which the world starts are no news, and nor are the statuses that a save had. */
NornStatus norn_world_list_news (NornWorld *world, uint32_t step, NornNewsList **out_news);

/* ---- Words. A step always reads the same. The text is empty if there is none. ---- */

/* All that occurred in a step, as one paragraph. */
NornStatus norn_world_tell (NornWorld *world, uint32_t step, uint32_t language, char **out_text);
/* Only what occurred in one storyline, each event on a new line. NORN_MAIN is what the player sees
 * in Norn's Play view. It costs next to nothing for a step of other storylines. */
NornStatus norn_world_tell_storyline (NornWorld *world, uint32_t step, uint32_t storyline,
                                      uint32_t language, char **out_text);
/* A storyline as it stood after a step, by its grammar's symbol `origin`. */
NornStatus norn_world_describe (NornWorld *world, uint32_t step, uint32_t storyline,
                                uint32_t language, char **out_text);
/* What the player calls a constant, an object, an event or a quest: `NewKyiv` reads "New Kyiv". */
NornStatus norn_world_title (NornWorld *world, const char *name, uint32_t language,
                             char **out_text);

/* ---- Why. These are in the designer's terms, for a debug console or a bug report. ---- */

typedef enum
{
  NORN_WHY_FACT,  /* `friend(Tau)`: why it holds, or does not */
  NORN_WHY_MOVE,  /* `Sell(?)`: what it needs and lacks. Only an event may have a `?` */
  NORN_WHY_EVENT, /* `Famine`, or in a storyline `Famine(Tau)`: its odds, or what blocks it */
  NORN_WHY_QUEST, /* `GetMirror`: how it came by its status */
} NornWhyKind;

typedef struct NornWhy NornWhy;

struct NornWhy
{
  bool holds; /* whether it is as its parent needs it */
  const char *text;
  const char *file; /* the source that it tells of, or empty */
  uint32_t line;
  uint32_t step; /* that it tells of, or NORN_NONE */
  const NornWhy *because;
  uint32_t because_count;
};

/* A tree of the nearest few dozen reasons. */
NornStatus norn_world_why (NornWorld *world, uint32_t step, NornWhyKind kind, NornWhy **out_why,
                           const char *pattern, ...) NORN_PATTERN (5);
/* After NORN_REFUSED, or NORN_FAULT from norn_world_catch_up(). The last reason is a repair. */
NornStatus norn_world_why_fault (NornWorld *world, NornWhy **out_why);

/* ---- Saves. They load on any machine, and under later versions of the program. ---- */

typedef struct
{
  void *bytes;
  size_t size;

  size_t capacity; /* these two are for norn_save_free() */
  NornAllocator allocator;
} NornSave;

/* Saves the present of a world that has caught up. Free the save at any time. */
NornStatus norn_world_save (NornWorld *world, NornSave *out_save);
void norn_save_free (NornSave *save);

/* Makes a world whose step 0 is the saved game, and which goes on exactly as that would have. It
 * has yet to catch up. The seed, `no_repeat` and `init` are the save's; norn_world_restart() goes
 * back to the save, and on with any seed. `config` and `out_flaw` may be NULL. */
NornStatus norn_world_restore (const NornProgram *program, const NornWorldConfig *config,
                               const void *bytes, size_t size, NornWorld **out_world,
                               NornFlaw *out_flaw);

/* Something in a save that the program has no place for. */
typedef enum
{
  NORN_DROP_EVENT,
  NORN_DROP_TAG,
  NORN_DROP_RELATION,
  NORN_DROP_RULESET,
  NORN_DROP_QUEST,
  NORN_DROP_OBJECT,
  NORN_DROP_ACTION,
  NORN_DROP_MISFIT, /* a relation or an action that takes other objects now */
  NORN_DROP_GOAL,   /* these two name a quest */
  NORN_DROP_PLAN,
} NornDropKind;

typedef struct
{
  NornDropKind kind;
  const char *name; /* it lasts until the world forgets or is freed */
} NornDrop;

uint32_t norn_world_count_drops (const NornWorld *world);
/* Past the last one, the name is empty. */
NornDrop norn_world_drop (const NornWorld *world, uint32_t index);
/* Writes it as a sentence, as snprintf() does. */
size_t norn_write_drop (NornDrop drop, NornTranslator translate, char *text, size_t size);

/* Frees the history before a step, or NORN_NOW, which becomes step 0: so take `horizon` off any
 * step that you keep. The future stays the same, and so does all that the sources read through
 * `Was` and `happened`. The world must have caught up, and has to do so again afterwards, even
 * after a failure. This takes about as long as a save, a restore and the steps that are kept. */
NornStatus norn_world_forget (NornWorld *world, uint32_t horizon);
/* How many steps the game had taken before step 0: those of a save, and those forgotten. */
uint32_t norn_world_count_earlier_steps (const NornWorld *world);

NORN_END_DECLS

#endif
