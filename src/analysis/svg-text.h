/* Writing SVG by hand, with no font at hand. */
#pragma once

#include <glib.h>

/* About as wide as a letter of 12 pixels. */
#define NORN_SVG_LETTER 7

/* Each # of the pattern is one of the numbers, with a point in any locale. */
void norn_svg_write_numbers (GString *svg, const char *pattern, const double *numbers);
#define norn_svg_write(svg, pattern, ...)                                                          \
  norn_svg_write_numbers ((svg), (pattern), (const double[]){ __VA_ARGS__ })

/* Ends a tag with this content, which loses only what XML cannot hold. */
void norn_svg_close_with_text (GString *svg, const char *text, const char *tag);
void norn_svg_write_text (GString *svg, const char *class, double x, double y, const char *text);
double norn_svg_measure (const char *text);

/* On one line that XML can hold, and cut to `limit` characters. */
char *norn_svg_make_label (const char *text, glong limit);
