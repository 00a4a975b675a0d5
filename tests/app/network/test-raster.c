/* Hairlines, against working out each pixel by itself. */
#include <math.h>

#include "app/canvas/raster.h"

#define SIDE 40
#define WHITE 0xffffffffU

static NornPoint
random_point (GRand *rand)
{
  return (NornPoint){ (float) g_rand_double_range (rand, -SIDE, 2 * SIDE),
                      (float) g_rand_double_range (rand, -SIDE, 2 * SIDE) };
}

static double
find_cover (NornPoint from, NornPoint to, double x, double y)
{
  if (fabsf (to.x - from.x) <= fabsf (to.y - from.y))
    return find_cover ((NornPoint){ from.y, from.x }, (NornPoint){ to.y, to.x }, y, x);
  if (x < MIN (from.x, to.x) || x >= MAX (from.x, to.x))
    return 0;
  return MAX (0, 1 - fabs (from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x) - y));
}

static void
test_a_line_shades_the_pixels_near_it_within_the_clip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int turn = 0; turn < 2000; turn++)
    {
      guint32 pixels[SIDE * SIDE];
      NornRaster raster = { pixels, SIDE, { 0, 0, SIDE, SIDE } };
      NornPoint from = random_point (rand), to = random_point (rand);

      norn_raster_fill (&raster, (GdkRectangle){ -5, -5, 99, 99 }, (GdkRGBA){ 1, 1, 1, 1 });
      raster.clip = (GdkRectangle){ turn % 7, turn % 11, SIDE - turn % 7 - turn % 3,
                                    SIDE - turn % 11 - turn % 5 };
      norn_raster_draw_line (&raster, from, to, (GdkRGBA){ 1, 0, 1, 0.5F });
      for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
          {
            double cover = gdk_rectangle_contains_point (&raster.clip, x, y)
                               ? find_cover (from, to, x + 0.5, y + 0.5)
                               : 0;

            g_assert_cmphex (pixels[y * SIDE + x] | 0xff00, ==, WHITE);
            g_assert_cmpfloat_with_epsilon (pixels[y * SIDE + x] >> 8 & 0xff, 255 * (1 - cover / 2),
                                            2);
          }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/raster/line", test_a_line_shades_the_pixels_near_it_within_the_clip);
  return g_test_run ();
}
