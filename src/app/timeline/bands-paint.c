#include "app/timeline/bands-paint.h"

#include "app/model/quest-news.h"

#define MARGIN 12.0F
#define INDENT 10.0F
#define MAX_INDENTS 4
#define MIN_STRETCH_WIDTH 2.0F
#define PADDING 4.0F
/* Words are cut short to no less than this. */
#define MIN_CUT_WIDTH 64
#define HATCH_SPACING 6

static GdkRGBA
colour_of (const NornPen *pen, NornQuestStatus status)
{
  const GdkRGBA colours[] = {
    [NORN_QUEST_INACTIVE] = norn_fade (pen->text, 0.5F),
    [NORN_QUEST_REACHABLE] = pen->accent,
    [NORN_QUEST_DONE] = pen->success,
    [NORN_QUEST_UNREACHABLE] = pen->error,
    [NORN_QUEST_UNKNOWN] = pen->warning,
  };

  return colours[status];
}

/* A quest that is under way is a bar, and one that is over is a line: whole if it is done, and
 * broken if it is not. */
static void
draw_shape (const NornPen *pen, NornQuestStatus status, graphene_rect_t box)
{
  GdkRGBA colour = colour_of (pen, status);
  float bottom = box.origin.y + box.size.height - 2;

  if (status == NORN_QUEST_REACHABLE || status == NORN_QUEST_UNKNOWN)
    norn_pen_fill (pen, norn_fade (colour, 0.22F), box.origin.x, box.origin.y, box.size.width,
                   box.size.height);
  if (status == NORN_QUEST_DONE)
    norn_pen_fill (pen, norn_fade (colour, 0.7F), box.origin.x, bottom, box.size.width, 2);
  if (status == NORN_QUEST_UNREACHABLE || status == NORN_QUEST_UNKNOWN)
    for (int x = 0; x < (int) box.size.width; x += HATCH_SPACING)
      norn_pen_fill (pen, colour, box.origin.x + (float) x, bottom, HATCH_SPACING / 2.0F, 2);
}

static void
draw_stretch (const NornPen *pen, const NornWorld *world, const NornStretch *stretch,
              gboolean is_last, float top)
{
  NornQuestStatus status = stretch->news.after.status;
  float start = norn_pen_cell_start (pen, stretch->first) + 1;
  /* The label of a stretch that began out of sight stays at the edge. */
  float left = MAX (start, pen->view->gutter);
  float right = MIN (norn_pen_cell_end (pen, stretch->last) - 1, pen->width);
  graphene_rect_t box =
      GRAPHENE_RECT_INIT (left, top + 1, MAX (0, right - left), NORN_BAND_HEIGHT - 2);
  gboolean shows_news = start == left;
  NornQuestNews news = stretch->news;
  g_autofree char *title = NULL;
  float width;

  draw_shape (pen, status, box);
  if (shows_news)
    norn_pen_fill (pen, colour_of (pen, status), left, box.origin.y, 2, box.size.height);
  else
    news = norn_news_of_standing (news.quest, news.after);
  box.origin.x += PADDING;
  box.size.width -= PADDING;
  if (box.size.width >= NORN_PEN_ICON_SIZE)
    norn_pen_icon (pen, norn_news_icon (&news), colour_of (pen, status), &box);
  if (box.size.width <= 0 && !is_last)
    return;
  title = norn_news_title (world, &news);
  width = norn_pen_measure (pen, title) + 1;
  /* Nothing follows the last stretch, so words that do not fit in it can. */
  if (is_last && box.size.width < width)
    box = GRAPHENE_RECT_INIT (right + 2 * PADDING, top, width, NORN_BAND_HEIGHT);
  if (box.size.width >= MIN (width, MIN_CUT_WIDTH))
    norn_pen_write (pen, title, norn_fade (pen->text, 0.85F), box, PANGO_ALIGN_LEFT);
}

static void
draw_name (const NornPen *pen, const NornWorld *world, const NornTrack *track, float top)
{
  const NornStretch *present = norn_track_at (track, norn_world_place (world).step);
  NornQuestStatus status = present != NULL ? present->news.after.status : NORN_QUEST_INACTIVE;
  g_autofree char *name =
      norn_shorten (norn_program_quest_name (norn_world_program (world), track->quest));
  float left = MARGIN + INDENT * (float) MIN (track->depth, MAX_INDENTS);
  graphene_rect_t box =
      GRAPHENE_RECT_INIT (left, top, pen->view->gutter - left - PADDING, NORN_BAND_HEIGHT);

  norn_pen_icon (pen, norn_quest_status_icon (status), colour_of (pen, status), &box);
  /* The names of a quest's subquests tend to differ at their ends. */
  pango_layout_set_ellipsize (pen->layout, PANGO_ELLIPSIZE_MIDDLE);
  norn_pen_write (pen, name, norn_fade (pen->text, status != NORN_QUEST_INACTIVE ? 1 : 0.6F), box,
                  PANGO_ALIGN_LEFT);
  pango_layout_set_ellipsize (pen->layout, PANGO_ELLIPSIZE_END);
}

void
norn_band_paint (const NornPen *pen, const NornWorld *world, const NornTrack *track, float top,
                 gboolean is_selected)
{
  float drawn = -G_MAXFLOAT;

  if (is_selected)
    {
      norn_pen_fill (pen, norn_fade (pen->text, 0.1F), 0, top, pen->width, NORN_BAND_HEIGHT);
      norn_pen_fill (pen, pen->text, 0, top + 2, 3, NORN_BAND_HEIGHT - 4);
    }
  draw_name (pen, world, track, top);
  for (guint i = norn_track_find (track, pen->first_step);
       i < track->stretches->len && norn_track_stretch (track, i)->first <= pen->last_step; i++)
    {
      const NornStretch *stretch = norn_track_stretch (track, i);
      float right = norn_pen_cell_end (pen, stretch->last);

      /* Of those that share a pixel or two, one will do. */
      if (right - drawn < MIN_STRETCH_WIDTH && i + 1 < track->stretches->len)
        continue;
      draw_stretch (pen, world, stretch, i + 1 == track->stretches->len, top);
      drawn = right;
    }
}
