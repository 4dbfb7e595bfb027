#include "ui/report/outcome-bar.h"

#include "ui/widgets/drawing.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>
#include <math.h>

enum { N_PARTS = 3 };

typedef struct {
  guint counts[N_PARTS], total;
} Outcomes;

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const Outcomes *outcomes = data;
  const MsTheme *theme = ms_theme_get();
  const char *words[N_PARTS] = {_("won"), _("timed out"), _("lost")};
  const GdkRGBA colors[N_PARTS] = {theme->success, theme->dim_text, theme->error};
  g_autoptr(PangoLayout) layout = ms_draw_layout_new(GTK_WIDGET(area), PANGO_SCALE_SMALL);
  ms_draw_rounded(cr, ms_box(0, 0, width, height), 5);
  cairo_clip(cr);
  if (outcomes->total == 0) {
    ms_draw_use(cr, theme->text, 0.1);
    cairo_paint(cr);
    return;
  }
  guint before = 0;
  for (int i = 0; i < N_PARTS; before += outcomes->counts[i++]) {
    double left = round((double)width * before / outcomes->total);
    double right = round((double)width * (before + outcomes->counts[i]) / outcomes->total);
    left += before > 0 && right - left > 2;
    cairo_rectangle(cr, left, 0, right - left, height);
    ms_draw_use(cr, colors[i], 1);
    cairo_fill(cr);
    ms_draw_use(cr, theme->background, 1);
    if (ms_draw_measure(layout, words[i]).width + 6 < right - left)
      ms_draw_text(cr, layout, words[i], ms_box(left, 0, right - left, height), 0.5);
  }
}

void ms_outcome_bar_show(GtkDrawingArea *area, const MsSummary *summary) {
  Outcomes *outcomes = g_new0(Outcomes, 1);
  g_autofree char *tooltip = NULL;
  if (summary != NULL) {
    *outcomes = (Outcomes){{summary->wins, summary->timeouts, summary->losses}, summary->fights};
    tooltip = g_strdup_printf(_("%u won, %u timed out, %u lost"), summary->wins, summary->timeouts,
                              summary->losses);
  }
  ms_widget_set_tooltip(GTK_WIDGET(area), tooltip);
  gtk_drawing_area_set_draw_func(area, draw, outcomes, g_free);
}
