/* What drawing one frame of cells needs, and the shapes that it is made of. */
#pragma once

#include "sheet/cell-look.h"
#include "ui/grid/grid.h"
#include "ui/grid/text-cache.h"
#include "ui/widgets/theme.h"

typedef struct {
  MsGrid *grid; /* NULL in a form */
  MsView *view;
  GtkSnapshot *snapshot;
  const MsTheme *theme;
  GString *text; /* scratch */
  MsSpot cursor;
  guint first_line, end_line; /* on screen, with the blank one */
  bool focused;
  GtkWidget *widget;
  MsTextCache *text_cache;
  GdkRectangle in_sight; /* of the pane being drawn; empty in a form */
  guint spare_lines;     /* under the area of ms_paint_content(), for the items of a list */
} MsPainter;

graphene_rect_t ms_rect(GdkRectangle area);
GdkRectangle ms_inset(GdkRectangle area, int left, int right);
GdkRectangle ms_centred(GdkRectangle area, int width, int height);

void ms_paint_fill(MsPainter *painter, GdkRectangle area, GdkRGBA color);
void ms_paint_rounded(MsPainter *painter, GdkRectangle area, float radius, GdkRGBA color);
void ms_paint_outline(MsPainter *painter, GdkRectangle area, float radius, float width,
                      GdkRGBA color);
void ms_paint_icon(MsPainter *painter, const char *name, GdkRectangle area, GdkRGBA color);
int ms_paint_text(MsPainter *painter, const char *text, MsTextInk ink, GdkRectangle area);

/* What a cell holds, after its mark if it is computed or redundant; and the mark of a problem. */
void ms_paint_content(MsPainter *painter, const MsField *field, MsRow row, const MsLook *look,
                      GdkRectangle area);
void ms_paint_problem(MsPainter *painter, GdkRectangle area, bool error);

/* A cell of a row, without its lines. */
void ms_paint_cell(MsPainter *painter, MsSpot spot, GdkRectangle area);
