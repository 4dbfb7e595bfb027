/* A list of any length that asks what a line says only when the line is on screen. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>
#include <stdbool.h>

#define MS_TYPE_LONG_LIST (ms_long_list_get_type())
G_DECLARE_FINAL_TYPE(MsLongList, ms_long_list, MS, LONG_LIST, GtkWidget)

typedef enum { MS_LINE_PLAIN, MS_LINE_WARNING, MS_LINE_ERROR } MsLineMark;

/* All plain text, which the list frees. Any may be NULL. */
typedef struct {
  MsLineMark mark;
  bool is_current; /* the choice in force, which is ticked */
  char *title, *detail;
  GStrv buttons;
  const MsTable *table; /* if the line has the picture of a `row` of it, which may be MS_NO_ROW */
  MsRow row;
} MsListLine;

typedef struct {
  bool two_lines; /* the detail goes under the title, not beside it */
  /* May be asked about a line that has just gone, and then leaves `line` empty. */
  void (*describe)(GtkWidget *owner, guint index, MsListLine *line);
  void (*activate)(GtkWidget *owner, guint index);
  void (*press)(GtkWidget *owner, guint index, guint button); /* optional */
  bool wraps; /* rather than cutting the title and the detail short */
} MsLineSource;

/* `owner` must hold the list, and `source` outlive it. `label` names it for screen readers. */
GtkWidget *ms_long_list_new(GtkWidget *owner, const MsLineSource *source, const char *label);

/* Describes the lines again. The selection and the scroll position stay where they can. */
void ms_long_list_reload(MsLongList *self, guint length);

/* What is shown in place of an empty list. */
void ms_long_list_set_empty_text(MsLongList *self, const char *text);

/* GTK_INVALID_LIST_POSITION for none. Selecting scrolls to the line. */
guint ms_long_list_selected(MsLongList *self);
void ms_long_list_select(MsLongList *self, guint index);
