/* Draws single lines of text by the thousand: laid out once, and placed by their baseline so that
 * Hangul and Latin line up. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef enum {
  MS_FACE_PLAIN,
  MS_FACE_BOLD,
  MS_FACE_ITALIC,
  MS_FACE_SMALL,
  MS_FACE_SMALL_ITALIC,
  MS_FACE_TITLE,
  MS_N_FACES,
} MsFace;

typedef struct MsLettering MsLettering;

MsLettering *ms_lettering_new(GtkWidget *widget);
void ms_lettering_free(MsLettering *self);

/* Starts afresh and returns true if the widget's font has changed. */
bool ms_lettering_follow_font(MsLettering *self);

int ms_lettering_height(MsLettering *self);
int ms_lettering_width(MsLettering *self, const char *text, MsFace face);

typedef struct {
  MsFace face;
  GdkRGBA color;
  float align; /* 0 is left and 1 right */
} MsInk;

/* Centres the line in the box's height, and cuts it short with an ellipsis if it is too wide.
 * Returns the width drawn. */
int ms_lettering_draw(MsLettering *self, GtkSnapshot *snapshot, const char *text, MsInk ink,
                      GdkRectangle box);
