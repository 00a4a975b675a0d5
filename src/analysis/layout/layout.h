/* Where a graph's nodes and edges go, with y growing downward. A layout never changes, so threads
 * may share it. */
#pragma once

#include <gio/gio.h>

#include "analysis/layout/graph.h"

/* Larger graphs get an overview in place of ranks from Graphviz. */
#define NORN_LAYOUT_MAX_RANKED_NODES 300
#define NORN_LAYOUT_MAX_RANKED_EDGES 1200

#define NORN_LAYOUT_PATIENCE_MS 120000

#define NORN_LAYOUT_ERROR (norn_layout_error_quark ())
GQuark norn_layout_error_quark (void);

typedef enum
{
  NORN_LAYOUT_ERROR_MISSING,
  NORN_LAYOUT_ERROR_FAILED,
  NORN_LAYOUT_ERROR_TIMED_OUT,
} NornLayoutError;

typedef struct
{
  float x, y;
} NornPoint;

typedef struct
{
  float left, top, right, bottom;
} NornBox;

/* Cubic Bézier curves from the source's border to the target's: a point, then three a curve. */
typedef struct
{
  guint first_point, n_points;
  NornBox bounds;
  gboolean is_clutter; /* among the longest edges, where there are too many to show at once */
} NornRoute;

typedef struct
{
  NornGraph *graph;
  gboolean is_overview, has_clutter;
  NornBox bounds;
  NornBox *boxes;    /* by node */
  NornRoute *routes; /* by edge */
  GArray *points;    /* of NornPoint */
} NornLayout;

/* Blocks until Graphviz is done, so call it on a worker thread. */
NornLayout *norn_layout_new (NornGraph *graph, guint patience_ms, GCancellable *cancellable,
                             GError **error);
void norn_layout_new_async (NornGraph *graph, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer data);
NornLayout *norn_layout_new_finish (GAsyncResult *result, GError **error);
NornLayout *norn_layout_ref (NornLayout *layout);
void norn_layout_unref (NornLayout *layout);

static inline const NornPoint *
norn_layout_route_points (const NornLayout *layout, guint edge)
{
  return &g_array_index (layout->points, NornPoint, layout->routes[edge].first_point);
}

static inline NornPoint
norn_box_centre (const NornBox *box)
{
  return (NornPoint){ (box->left + box->right) / 2, (box->top + box->bottom) / 2 };
}

static inline NornBox
norn_box_grow (const NornBox *box, float margin)
{
  return (NornBox){ box->left - margin, box->top - margin, box->right + margin,
                    box->bottom + margin };
}

static inline gboolean
norn_box_meets (const NornBox *box, const NornBox *other)
{
  return box->left <= other->right && other->left <= box->right && box->top <= other->bottom
         && other->top <= box->bottom;
}

/* Including a box in this one gives that box. */
#define NORN_NO_BOX ((NornBox){ G_MAXFLOAT, G_MAXFLOAT, -G_MAXFLOAT, -G_MAXFLOAT })

static inline void
norn_box_include (NornBox *bounds, NornBox box)
{
  *bounds = (NornBox){ MIN (bounds->left, box.left), MIN (bounds->top, box.top),
                       MAX (bounds->right, box.right), MAX (bounds->bottom, box.bottom) };
}

static inline NornBox
norn_box_around (NornPoint centre, const NornGraphNode *size)
{
  float half_width = (float) size->width / 2, half_height = (float) size->height / 2;

  return (NornBox){ centre.x - half_width, centre.y - half_height, centre.x + half_width,
                    centre.y + half_height };
}

/* Along the curve of four points, from 0 to 1. */
static inline NornPoint
norn_curve_point (const NornPoint *p, float t)
{
  float s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;

  return (NornPoint){ a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                      a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornLayout, norn_layout_unref)
