#include "ui/sim/state-diagram.h"

#include "ui/sim/canvas.h"
#include "watch/state-graph.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MIN_HEIGHT = 150, NATURAL_HEIGHT = 240, TITLE_HEIGHT = 24, MAX_LISTED = 20 };

static const MsPoint node_half = {28, 11};

struct _MsStateDiagram {
  GtkWidget parent_instance;
  MsPlayback *playback;
  MsCanvas *canvas;
  MsStateGraph graph;
  MsUnitId unit;
  int hovered; /* a node, or -1 */
};

G_DEFINE_FINAL_TYPE(MsStateDiagram, ms_state_diagram, GTK_TYPE_WIDGET)

static guint opened_signal;

/* The diagram at one moment. */
typedef struct {
  const MsUnitView *unit;
  MsPoint at[MS_N_NODES];                                          /* in pixels */
  double node_glow[MS_N_NODES], edge_glow[MS_N_NODES][MS_N_NODES]; /* from 0 to 1 */
} Picture;

static void mark_recent_changes(Picture *picture, const MsStateGraph *graph, const MsScene *scene) {
  guint count = 0;
  const MsLogEntry *recent = ms_scene_recent(scene, &count);
  for (guint i = 0; i < count; i++) {
    const MsEvent *event = &recent[i].event;
    if (event->kind != MS_EVENT_STATE || event->unit != picture->unit->id)
      continue;
    double glow = 1 - (double)(scene->tick - recent[i].shown) / MS_RECENT_TICKS;
    MsState from = graph->joined[event->left][event->state] ? event->left : MS_STATE_ANY;
    picture->node_glow[event->state] = picture->edge_glow[from][event->state] = glow;
  }
}

static bool build(MsStateDiagram *self, Picture *picture) {
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene || ms_scene_has_turns(scene))
    return false;
  const MsUnitView *unit = ms_scene_unit(scene, self->unit);
  *picture = (Picture){.unit = unit ? unit : ms_scene_first_player(scene)};
  ms_state_graph_update(&self->graph, picture->unit->behaviour);
  double width = gtk_widget_get_width(GTK_WIDGET(self));
  double height = gtk_widget_get_height(GTK_WIDGET(self)) - TITLE_HEIGHT;
  MsPoint span = {fmin(width - 2 * node_half.x - 24, 440),
                  fmin(height - 2 * node_half.y - 20, 260)};
  for (int node = 0; node < MS_N_NODES; node++)
    picture->at[node] =
        (MsPoint){round(width / 2 + (self->graph.at[node].x - 0.5) * span.x),
                  round(TITLE_HEIGHT + node_half.y + 8 + self->graph.at[node].y * span.y)};
  mark_recent_changes(picture, &self->graph, scene);
  return true;
}

/* Where a line from a node towards a point leaves the node. */
static MsPoint rim_of(MsPoint node, MsPoint towards) {
  MsPoint way = {towards.x - node.x, towards.y - node.y};
  double share = 1 / fmax(1, hypot(way.x / (node_half.x + 5), way.y / (node_half.y + 4)));
  return (MsPoint){node.x + way.x * share, node.y + way.y * share};
}

/* With `paired`, it keeps to its left, so that the way back runs beside it. */
static void paint_arrow(cairo_t *cr, MsPoint from, MsPoint to, bool paired) {
  MsPoint start = rim_of(from, to);
  MsPoint end = rim_of(to, from);
  double length = hypot(end.x - start.x, end.y - start.y);
  double aside = paired ? -3 : 0;
  if (length < 1)
    return;
  cairo_save(cr);
  cairo_translate(cr, start.x + 0.5, start.y + 0.5);
  cairo_rotate(cr, atan2(end.y - start.y, end.x - start.x));
  cairo_move_to(cr, 0, aside);
  cairo_line_to(cr, length - 5, aside);
  cairo_stroke(cr);
  cairo_move_to(cr, length, aside);
  cairo_rel_line_to(cr, -7, -3);
  cairo_rel_line_to(cr, 0, 6);
  cairo_fill(cr);
  cairo_restore(cr);
}

static void paint_edges(MsStateDiagram *self, cairo_t *cr, const Picture *picture) {
  const MsTheme *theme = ms_theme_get();
  GdkRGBA quiet = ms_rgba_mix(theme->background, theme->text, theme->high_contrast ? 0.6F : 0.36F);
  for (int from = 0; from < MS_N_NODES; from++) {
    for (int to = 0; to < MS_N_NODES; to++) {
      if (!self->graph.joined[from][to])
        continue;
      double glow = self->hovered >= 0 ? from == self->hovered : picture->edge_glow[from][to];
      ms_draw_use(cr, ms_rgba_mix(quiet, theme->accent, (float)glow), 1);
      cairo_set_line_width(cr, 1 + 1.2 * glow);
      paint_arrow(cr, picture->at[from], picture->at[to], self->graph.joined[to][from]);
    }
  }
}

static void paint_node(MsStateDiagram *self, cairo_t *cr, const Picture *picture, int node) {
  const MsTheme *theme = ms_theme_get();
  bool present = node == (int)picture->unit->state;
  double dash = 3;
  MsPoint at = picture->at[node];
  ms_draw_rounded(
      cr,
      ms_box(at.x - node_half.x + 0.5, at.y - node_half.y + 0.5, 2 * node_half.x, 2 * node_half.y),
      node_half.y);
  float fill = present ? 1 : (float)(0.35 * picture->node_glow[node]);
  ms_draw_use(cr, ms_rgba_mix(theme->header_background, theme->accent_fill, fill), 1);
  cairo_fill_preserve(cr);
  ms_draw_use(cr, present ? theme->accent_fill : theme->dim_text, 1);
  cairo_set_line_width(cr, node == (int)picture->unit->behaviour->start ? 2 : 1);
  cairo_set_dash(cr, &dash, node == MS_STATE_ANY, 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  g_autofree char *text =
      g_strconcat(ms_node_title(node), self->graph.returns[node] ? " ↩\uFE0E" : "", NULL);
  g_autoptr(PangoLayout) name = ms_pen_layout(
      GTK_WIDGET(self), text, present ? MS_TEXT_SMALL_BOLD : MS_TEXT_SMALL, 2 * node_half.x);
  ms_draw_use(cr, present ? theme->on_accent_fill : theme->text, 1);
  ms_pen_show(cr, name, at, 0.5);
}

static void ms_state_diagram_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsStateDiagram *self = MS_STATE_DIAGRAM(widget);
  Picture picture;
  if (!build(self, &picture))
    return;
  cairo_t *cr = ms_canvas_begin(self->canvas);
  ms_draw_use(cr, ms_theme_get()->background, 1);
  cairo_paint(cr);
  g_autofree char *text =
      g_strdup_printf(_("%s (%s) is in %s"), ms_identity_title(picture.unit->origin),
                      picture.unit->behaviour->origin.name, ms_state_title(picture.unit->state));
  g_autoptr(PangoLayout) title =
      ms_pen_layout(widget, text, MS_TEXT_SMALL, gtk_widget_get_width(widget) - 24);
  ms_draw_use(cr, ms_theme_get()->dim_text, 1);
  ms_pen_show(cr, title, (MsPoint){12, TITLE_HEIGHT / 2.0 + 2}, 0);
  paint_edges(self, cr, &picture);
  for (int node = 0; node < MS_N_NODES; node++)
    if (self->graph.used[node])
      paint_node(self, cr, &picture, node);
  ms_canvas_end(self->canvas, snapshot);
}

static int node_at(MsStateDiagram *self, Picture *picture, double x, double y) {
  if (!build(self, picture))
    return -1;
  for (int node = 0; node < MS_N_NODES; node++)
    if (self->graph.used[node] && fabs(x - picture->at[node].x) <= node_half.x &&
        fabs(y - picture->at[node].y) <= node_half.y)
      return node;
  return -1;
}

static char *dup_ways_out(const MsBehaviour *behaviour, int node) {
  if (node == MS_STATE_DIE)
    return g_strdup(_("A unit enters this state by itself at 0 hp."));
  GString *text = g_string_new(NULL);
  for (guint i = 0, listed = 0; i < behaviour->n_transitions && listed < MAX_LISTED; i++) {
    const MsTransition *transition = &behaviour->transitions[i];
    if ((int)transition->from != node)
      continue;
    g_autofree char *when = ms_transition_dup_when(transition);
    g_string_append(text, listed++ ? "\n" : "");
    g_autofree char *way = ms_transition_dup_way(transition);
    g_string_append_printf(text, "%s: %s", way, *when ? when : _("always"));
  }
  if (text->len == 0)
    g_string_append(text, _("No transition of its own leaves this state."));
  return g_string_free(text, FALSE);
}

static gboolean ms_state_diagram_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                               GtkTooltip *tooltip) {
  Picture picture;
  int node = node_at(MS_STATE_DIAGRAM(widget), &picture, x, y);
  if (node < 0)
    return FALSE;
  g_autofree char *text = dup_ways_out(picture.unit->behaviour, node);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void on_motion(MsStateDiagram *self, double x, double y) {
  Picture picture;
  self->hovered = node_at(self, &picture, x, y);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(MsStateDiagram *self) {
  on_motion(self, -1, -1);
}

static void on_released(MsStateDiagram *self, int n_press, double x, double y) {
  Picture picture;
  int node = node_at(self, &picture, x, y);
  for (guint i = 0; node >= 0 && i < picture.unit->behaviour->n_transitions; i++) {
    const MsTransition *transition = &picture.unit->behaviour->transitions[i];
    if ((int)transition->from == node) {
      g_signal_emit(self, opened_signal, 0, transition->row);
      return;
    }
  }
}

static void ms_state_diagram_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                     int *minimum, int *natural, int *minimum_baseline,
                                     int *natural_baseline) {
  *minimum = orientation == GTK_ORIENTATION_VERTICAL ? MIN_HEIGHT : 0;
  *natural = orientation == GTK_ORIENTATION_VERTICAL ? NATURAL_HEIGHT : 0;
}

static void ms_state_diagram_finalize(GObject *object) {
  MsStateDiagram *self = MS_STATE_DIAGRAM(object);
  ms_canvas_free(self->canvas);
  g_object_unref(self->playback);
  G_OBJECT_CLASS(ms_state_diagram_parent_class)->finalize(object);
}

static void ms_state_diagram_class_init(MsStateDiagramClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_state_diagram_finalize;
  widget_class->measure = ms_state_diagram_measure;
  widget_class->snapshot = ms_state_diagram_snapshot;
  widget_class->query_tooltip = ms_state_diagram_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  opened_signal = g_signal_new("opened", MS_TYPE_STATE_DIAGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ms_state_diagram_init(MsStateDiagram *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->canvas = ms_canvas_new(widget);
  self->hovered = -1;
  gtk_widget_set_has_tooltip(widget, TRUE);

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Diagram of states"), -1);
  ms_theme_watch(widget);

  ms_widget_track_pointer(widget, G_CALLBACK(on_motion), G_CALLBACK(on_leave),
                          G_CALLBACK(on_released));
}

GtkWidget *ms_state_diagram_new(MsPlayback *playback) {
  MsStateDiagram *self = g_object_new(MS_TYPE_STATE_DIAGRAM, NULL);
  self->playback = g_object_ref(playback);
  return GTK_WIDGET(self);
}

void ms_state_diagram_set_unit(MsStateDiagram *self, MsUnitId unit) {
  self->unit = unit;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
