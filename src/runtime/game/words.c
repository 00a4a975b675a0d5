/* Narration for a game, of any settled step. */
#include "runtime/game/detour.h"
#include "runtime/game/parcel.h"

static NornStatus
hand_over (NornDetour *detour, NornStatus status, const NornProse *prose, char **out_text)
{
  NornParcel parcel = norn_parcel_new (detour->world);

  if (status == NORN_OK)
    norn_parcel_text (&parcel, prose->text);
  status = norn_detour_end (detour, status);
  *out_text = norn_parcel_finish (&parcel, &status);
  return status;
}

NornStatus
norn_world_tell (NornWorld *world, uint32_t step, uint32_t language, char **out_text)
{
  NornDetour detour;
  NornStatus status = norn_detour_begin_telling (&detour, world, step, language);
  NornProse prose = { "" };

  if (status == NORN_OK)
    status = norn_teller_tell (detour.teller, 0, NORN_UNLIMITED, &prose);
  return hand_over (&detour, status, &prose, out_text);
}

/* The first occurrence from `index` on that is of a storyline, or NORN_NONE. */
static uint32_t
find_occurrence (const NornWorld *world, NornPlace place, uint32_t storyline, uint32_t index)
{
  for (; index < norn_world_count_occurrences (world, place); index++)
    if (norn_world_occurrence (world, place, index).storyline == storyline)
      return index;
  return NORN_NONE;
}

static NornStatus
print_occurrences (NornParcel *parcel, NornPlace place, uint32_t storyline, uint32_t language)
{
  NornWorld *world = parcel->world;
  uint32_t index = find_occurrence (world, place, storyline, 0);
  NornDetour detour;
  NornStatus status;

  if (index == NORN_NONE)
    return NORN_OK;
  status = norn_detour_begin_telling (&detour, world, place.step, language);
  for (; index != NORN_NONE && status == NORN_OK;
       index = find_occurrence (world, place, storyline, index + 1))
    {
      NornProse prose;

      status = norn_teller_tell_occurrence (detour.teller, index, 0, NORN_UNLIMITED, &prose);
      if (status != NORN_OK || !prose.is_written || prose.length == 0)
        continue;
      norn_print (&parcel->printer, parcel->printer.text.count > 0 ? "\n" : "");
      norn_print (&parcel->printer, prose.text);
    }
  return norn_detour_end (&detour, status);
}

NornStatus
norn_world_tell_storyline (NornWorld *world, uint32_t step, uint32_t storyline, uint32_t language,
                           char **out_text)
{
  NornParcel parcel = norn_parcel_new (world);
  NornStatus status = norn_world_find_settled (world, &step);

  if (status == NORN_OK)
    status =
        storyline < norn_world_count_storylines (world)
            ? print_occurrences (&parcel, norn_world_place_at (world, step), storyline, language)
            : NORN_INVALID;
  norn_parcel_printed (&parcel);
  *out_text = norn_parcel_finish (&parcel, &status);
  return status;
}

NornStatus
norn_world_describe (NornWorld *world, uint32_t step, uint32_t storyline, uint32_t language,
                     char **out_text)
{
  NornDetour detour;
  NornStatus status = norn_detour_begin_telling (&detour, world, step, language);
  NornProse prose = { "" };

  if (status == NORN_OK
      && (status = norn_teller_set_storyline (detour.teller, storyline)) == NORN_OK)
    status = norn_teller_describe (detour.teller, 0, NORN_UNLIMITED, &prose);
  return hand_over (&detour, status, &prose, out_text);
}

NornStatus
norn_world_title (NornWorld *world, const char *name, uint32_t language, char **out_text)
{
  NornDetour detour;
  NornStatus status = norn_detour_begin_telling (&detour, world, NORN_NOW, language);
  NornProse prose = { "" };

  if (status == NORN_OK)
    status = name != NULL ? norn_teller_name (detour.teller, name, NORN_UNLIMITED, &prose)
                          : NORN_INVALID;
  return hand_over (&detour, status, &prose, out_text);
}
