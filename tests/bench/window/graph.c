/* Pans and zooms the event network, with the whole window given to it. */
#include <math.h>

#include "app/canvas/canvas-private.h"
#include "scenes.h"

#define HISTORY 200
#define PAN_FRAMES 40
#define PAN_PIXELS 30
#define ZOOM_FRAMES 120

typedef struct
{
  NornCanvas *canvas;
  NornViewport whole;
} Camera;

/* In a circle. */
static void
pan (gpointer data, guint frame)
{
  NornCanvas *canvas = ((Camera *) data)->canvas;
  NornViewport view = canvas->view;
  double angle = 2 * G_PI * frame / PAN_FRAMES;

  view.x += PAN_PIXELS * cos (angle) / view.zoom;
  view.y += PAN_PIXELS * sin (angle) / view.zoom;
  norn_canvas_set_view (canvas, view);
}

/* From the whole graph to twice the full size, and back. */
static void
zoom (gpointer data, guint frame)
{
  const Camera *camera = data;
  NornViewport view = camera->whole;

  view.zoom *= pow (2 / view.zoom, 1 - fabs (1 - 2.0 * frame / ZOOM_FRAMES));
  norn_canvas_set_view (camera->canvas, view);
}

static void
show_side_panes (NornWindow *window, gboolean shows)
{
  gtk_widget_set_visible (window->sidebar, shows);
  gtk_widget_set_visible (window->source_pane, shows);
  gtk_widget_set_visible (window->inspector, shows);
}

void
scene_graph (NornWindow *window)
{
  static const int percents[] = { 5, 10, 15, 20, 30, 45, 65, 100 };
  Camera camera;

  norn_window_focus_graph (window, "events");
  show_side_panes (window, FALSE);
  norn_playback_run (window->playback, HISTORY);
  test_wait_for (norn_network_view_count_nodes (window->network) > 0);
  meter_rest ();
  camera.canvas = test_find (window->network, NORN_TYPE_CANVAS, NULL);
  norn_canvas_fit (camera.canvas);
  meter_rest ();
  camera.whole = camera.canvas->view;

  meter_print_frames ("zoom", GTK_WIDGET (window), ZOOM_FRAMES, zoom, &camera);
  meter_print_frames ("pan_whole", GTK_WIDGET (window), PAN_FRAMES, pan, &camera);
  for (guint i = 0; i < G_N_ELEMENTS (percents); i++)
    if (percents[i] / 100.0 > camera.whole.zoom)
      {
        g_autofree char *name = g_strdup_printf ("pan_%d", percents[i]);

        norn_canvas_set_view (
            camera.canvas, (NornViewport){ camera.whole.x, camera.whole.y, percents[i] / 100.0 });
        meter_print_frames (name, GTK_WIDGET (window), PAN_FRAMES, pan, &camera);
      }
  show_side_panes (window, TRUE);
  meter_rest ();
  meter_print_stall ("graph");
}
