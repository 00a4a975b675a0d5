#include "runtime/game/moves.h"

#include <string.h>

#include "runtime/events/plays.h"
#include "runtime/game/detour.h"

typedef struct
{
  NornParcel *parcel;
  NornTeller *teller;
  NORN_ARRAY (NornMoveInfo) moves;
  NornStatus status;
  const char *only; /* the name that is asked for, or NULL for any */
  bool has_met_name;
} Lister;

NornValueInfo *
norn_parcel_objects (NornParcel *parcel, const NornMove *move)
{
  const NornProgram *program = parcel->world->program;
  const NornQuestbook *book = &program->questbook;
  const NornAction *action = &book->actions.at[move->action];
  uint32_t count = norn_range_length (action->parameters);
  NornValue values[NORN_MAX_PARAMETERS] = { 0 };
  NornValueInfo *infos;

  for (uint32_t i = 0; i < count; i++)
    {
      NornSymbol name = book->objects.at[move->objects[i]].declared.name;

      values[i] =
          action->declared.realm == 0 ? norn_program_constant (program, name) : norn_name (name);
    }
  infos = norn_parcel_values (parcel, values, count);
  for (uint32_t i = 0; infos != NULL && i < count; i++)
    infos[i].variable = norn_parcel_text (
        parcel, norn_catalog_text (&program->catalog,
                                   book->parameters.at[action->parameters.start + i].name));
  return infos;
}

NornStatus
norn_parcel_move (NornParcel *parcel, NornTeller *teller, const NornMove *move,
                  NornMoveInfo *out_info)
{
  const NornProgram *program = parcel->world->program;
  const NornAction *action = &program->questbook.actions.at[move->action];
  size_t size = norn_program_write_move (program, move, NULL, 0) + 1;
  char *text = norn_parcel_take (parcel, size, 1);
  NornProse title;
  NornStatus status = norn_teller_name_move (teller, move, NORN_UNLIMITED, &title);

  if (text == NULL)
    return NORN_NO_MEMORY;
  norn_program_write_move (program, move, text, size);
  *out_info = (NornMoveInfo){ action->is_abstract ? NORN_MOVE_SUBQUEST : NORN_MOVE_ACTION, text,
                              .argument_count = norn_range_length (action->parameters) };
  out_info->kind = action->is_wait ? NORN_MOVE_WAIT : out_info->kind;
  out_info->name =
      norn_parcel_text (parcel, norn_catalog_text (&program->catalog, action->declared.name));
  out_info->title = norn_parcel_text (parcel, title.text);
  out_info->arguments = norn_parcel_objects (parcel, move);
  return status;
}

static NornValueInfo *
pack_arguments (NornParcel *parcel, const NornPlay *play, uint32_t count)
{
  NornValue values[NORN_MAX_PARAMETERS] = { 0 };
  NornValueInfo *infos;

  for (uint32_t i = 0; i < count; i++)
    values[i] = play->arguments[i] != NULL
                    ? norn_play_read_argument (parcel->world, play->arguments[i])
                    : NORN_UNBOUND;
  infos = norn_parcel_values (parcel, values, count);
  for (uint32_t i = 0; infos != NULL && i < count; i++)
    infos[i].variable =
        norn_parcel_text (parcel, norn_program_param_name (parcel->world->program, play->event, i));
  return infos;
}

static bool
add_play (void *data, const NornPlay *play)
{
  Lister *self = data;
  NornParcel *parcel = self->parcel;
  const NornProgram *program = parcel->world->program;
  size_t size = norn_program_write_play (program, play, NULL, 0) + 1;
  char *text = norn_parcel_take (parcel, size, 1);
  NornMoveInfo info = { NORN_MOVE_EVENT, text,
                        .argument_count = norn_program_count_params (program, play->event) };
  NornProse title;

  if (text == NULL)
    return false;
  norn_program_write_play (program, play, text, size);
  self->status = norn_teller_name_play (self->teller, play, NORN_UNLIMITED, &title);
  info.name = norn_parcel_text (parcel, norn_program_event_name (program, play->event));
  info.title = norn_parcel_text (parcel, title.text);
  info.arguments = pack_arguments (parcel, play, info.argument_count);
  norn_parcel_gather (parcel, &self->moves, info);
  return self->status == NORN_OK;
}

static bool
add_move (void *data, const NornMove *move)
{
  Lister *self = data;
  NornMoveInfo info;

  self->status = norn_parcel_move (self->parcel, self->teller, move, &info);
  if (self->status == NORN_OK)
    norn_parcel_gather (self->parcel, &self->moves, info);
  return self->status == NORN_OK;
}

static int
compare_moves (void *data, const void *a, const void *b)
{
  return strcmp (((const NornMoveInfo *) a)->text, ((const NornMoveInfo *) b)->text);
}

static bool
is_wanted (Lister *self, NornSymbol name)
{
  const NornCatalog *catalog = &self->parcel->world->program->catalog;
  bool is_named = self->only != NULL && strcmp (norn_catalog_text (catalog, name), self->only) == 0;

  self->has_met_name |= is_named;
  return is_named || self->only == NULL;
}

static NornStatus
list_plays (Lister *self)
{
  NornWorld *world = self->parcel->world;
  const NornProgram *program = world->program;
  NornStatus status = NORN_OK;

  for (uint32_t i = 0; i < program->events.count && status == NORN_OK; i++)
    if (program->events.at[i].trigger == NORN_TRIGGER_PLAYER
        && is_wanted (self, program->events.at[i].name)
        && (status =
                norn_world_visit_plays (world, i, &(int64_t){ NORN_UNLIMITED }, add_play, self))
               == NORN_OK)
      status = self->status;
  return status;
}

static NornStatus
list_actions (Lister *self)
{
  NornWorld *world = self->parcel->world;
  const NornQuestbook *book = &world->program->questbook;

  for (uint32_t i = 0; i < book->actions.count && self->status == NORN_OK; i++)
    {
      uint32_t first = self->moves.count;

      if (is_wanted (self, book->actions.at[i].declared.name) && !norn_action_is_init (world, i))
        norn_world_visit_moves (world, i, &(int64_t){ NORN_UNLIMITED }, add_move, self);
      if (self->moves.count > first)
        self->parcel->has_failed |=
            !norn_sort (&world->config.allocator, self->moves.at + first, self->moves.count - first,
                        sizeof *self->moves.at, compare_moves, NULL);
    }
  return self->status;
}

NornStatus
norn_world_list_moves (NornWorld *world, const char *name, uint32_t language,
                       NornMoveMenu **out_menu)
{
  NornParcel parcel = norn_parcel_new (world);
  NornMoveMenu *menu = norn_parcel_take (&parcel, 1, sizeof *menu);
  NornDetour detour;
  NornStatus status = norn_detour_begin_telling (&detour, world, NORN_NOW, language);
  Lister self = { &parcel, detour.teller, .only = name };

  if (status == NORN_OK && (status = list_plays (&self)) == NORN_OK)
    status = list_actions (&self);
  if (status == NORN_OK && name != NULL && !self.has_met_name)
    status = NORN_INVALID;
  if (menu != NULL)
    *menu = (NornMoveMenu){ norn_parcel_copy (&parcel, self.moves.at, self.moves.count,
                                              sizeof *self.moves.at),
                            self.moves.count };
  norn_array_free (&world->config.allocator, &self.moves);
  parcel.has_failed |= world->rules.values.lacks_memory;
  status = norn_detour_end (&detour, status);
  *out_menu = norn_parcel_finish (&parcel, &status);
  return status;
}
