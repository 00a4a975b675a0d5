/* A designer at the real window, who uses either the mouse or the keyboard alone. Controls go by
 * their labels or tooltips. Each call waits for what it needs, and for any edit to be on show. */
#pragma once

#include "app/window/window-private.h"

typedef struct
{
  NornWindow *window;
  gboolean has_mouse;
} TestHands;

/* Presses a button or a check box within `root`. */
void test_hands_press (const TestHands *self, gpointer root, const char *name);
/* The same, or else the keys that stand for it. */
void test_hands_command (const TestHands *self, gpointer root, const char *name, const char *keys);

/* These edit in the form on show. `offer` is chosen if it is listed, and else typed. */
void test_hands_fill (const TestHands *self, const char *name, const char *text);
void test_hands_pick (const TestHands *self, const char *name, const char *offer);
void test_hands_toggle (const TestHands *self, const char *name);

/* These edit on the canvas. The first answers the popover that asks for a name. */
void test_hands_name_event (const TestHands *self, const char *name);
void test_hands_select_event (const TestHands *self, const char *name);
void test_hands_link_events (const TestHands *self, const char *from, const char *to);
