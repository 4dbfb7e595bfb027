/* Keeps text fields usable while Korean is typed.
 *
 * In Hangul mode, ibus swallows every key that is not a letter and sends it back in a way that GTK
 * no longer hears, so that Enter, BackSpace and the arrows do nothing. Such keys are kept away from
 * the input method, unless it needs them for what it is composing. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Does so for every text field in every window from now on. Calling it again changes nothing. */
void ms_input_method_guard_windows(void);

/* Does so for one key press, ahead of a controller that takes keys on their way to `text`. Returns
 * true if the key is left to the input method. */
bool ms_text_route_key(GtkText *text, guint keyval, GdkModifierType modifiers);

/* What is being composed and is not yet part of the text; "" when nothing is. */
const char *ms_text_preedit(GtkText *text);

/* Makes that part of the text. The field loses the focus for a moment, during which the second
 * function returns true. */
void ms_text_finish_syllable(GtkText *text);
bool ms_text_is_finishing_syllable(GtkText *text);

/* The key of the main block that a keypad key stands for, and Tab for Shift+Tab. */
guint ms_plain_keyval(guint keyval);
