#include "ui/sim/state-diagram.h"

#include "ui/sim/canvas.h"

#include <glib/gi18n.h>
#include <math.h>

/* Besides the states, "any" and "back" are nodes. */
enum { NODE_ANY = MS_N_STATES, NODE_BACK, N_NODES };
enum { MIN_HEIGHT = 150, TITLE_HEIGHT = 24, MAX_LISTED = 20 };

static const MsPoint node_half = {29, 11};

struct _MsStateDiagram {
  GtkWidget parent_instance;
  MsPlayback *playback;
  MsCanvas *canvas;
  MsUnitId unit;
  int hovered; /* a node, or -1 */
};

G_DEFINE_FINAL_TYPE(MsStateDiagram, ms_state_diagram, GTK_TYPE_WIDGET)

static guint opened_signal;

typedef struct {
  const MsUnitView *unit;
  bool used[N_NODES], joined[N_NODES][N_NODES];
  MsPoint at[N_NODES];
  double node_glow[N_NODES], edge_glow[N_NODES][N_NODES]; /* from 0 to 1 */
} Graph;

static int source_of(const MsTransition *transition) {
  return transition->from == MS_STATE_ANY ? NODE_ANY : (int)transition->from;
}

static int target_of(const MsTransition *transition) {
  return transition->to == MS_STATE_BACK ? NODE_BACK : (int)transition->to;
}

static const char *node_name(int node) {
  return node == NODE_ANY ? "any" : node == NODE_BACK ? "back" : ms_state_name((MsState)node);
}

/* The node with the most neighbours goes in the middle, and the others around it. */
static void arrange(Graph *graph, double width, double height) {
  int count = 0;
  int hub = -1;
  int most = 3;
  for (int node = 0; node < N_NODES; node++) {
    int neighbours = 0;
    for (int other = 0; other < N_NODES; other++)
      neighbours += graph->joined[node][other] + graph->joined[other][node];
    count += graph->used[node];
    if (neighbours > most) {
      most = neighbours;
      hub = node;
    }
  }
  if (count < 5)
    hub = -1;
  MsPoint centre = {width / 2, (height + TITLE_HEIGHT) / 2};
  MsPoint reach = {fmin(width / 2 - node_half.x - 10, 220),
                   fmin((height - TITLE_HEIGHT) / 2 - node_half.y - 8, 170)};
  for (int node = 0, placed = 0; node < N_NODES; node++) {
    graph->at[node] = centre;
    if (!graph->used[node] || node == hub)
      continue;
    double angle = G_PI + 2 * G_PI * placed++ / (count - (hub >= 0));
    graph->at[node] =
        (MsPoint){round(centre.x + reach.x * cos(angle)), round(centre.y + reach.y * sin(angle))};
  }
}

static void light(Graph *graph, const MsScene *scene) {
  guint count = 0;
  const MsEntry *recent = ms_scene_recent(scene, &count);
  for (guint i = 0; i < count; i++) {
    const MsEvent *event = &recent[i].event;
    if (event->kind != MS_EVENT_STATE || event->unit != graph->unit->id)
      continue;
    double glow = 1 - (double)(scene->tick - recent[i].shown) / MS_RECENT_TICKS;
    int from = (int)event->left;
    int to = (int)event->state;
    if (!graph->joined[from][to] && graph->joined[NODE_ANY][to])
      from = NODE_ANY;
    else if (!graph->joined[from][to])
      to = NODE_BACK;
    graph->node_glow[event->state] = graph->edge_glow[from][to] = glow;
  }
}

static bool build(MsStateDiagram *self, Graph *graph) {
  const MsScene *scene = ms_playback_scene(self->playback);
  if (!scene)
    return false;
  const MsUnitView *unit = ms_scene_unit(scene, self->unit);
  *graph = (Graph){.unit = unit ? unit : ms_scene_unit(scene, MS_PLAYER_ID)};
  const MsBehaviour *behaviour = graph->unit->behaviour;
  graph->used[behaviour->start] = graph->used[MS_STATE_DIE] = true;
  for (guint i = 0; i < behaviour->n_transitions; i++) {
    int from = source_of(&behaviour->transitions[i]);
    int to = target_of(&behaviour->transitions[i]);
    graph->used[from] = graph->used[to] = graph->joined[from][to] = true;
  }
  arrange(graph, gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self)));
  /* Steering, or a transition that the table lacks, may put the unit in a state of no row. */
  graph->used[graph->unit->state] = true;
  light(graph, scene);
  return true;
}

/* Where a line from a node towards a point leaves the node. */
static MsPoint rim_of(MsPoint node, MsPoint towards) {
  MsPoint way = {towards.x - node.x, towards.y - node.y};
  double share = 1 / fmax(1, hypot(way.x / (node_half.x + 5), way.y / (node_half.y + 4)));
  return (MsPoint){node.x + way.x * share, node.y + way.y * share};
}

/* It bends to its left, so that the way back runs beside it. */
static void paint_arrow(cairo_t *cr, MsPoint from, MsPoint to) {
  double length = hypot(to.x - from.x, to.y - from.y);
  if (length < 1)
    return;
  double bend = 9 / length;
  MsPoint middle = {(from.x + to.x) / 2 + (to.y - from.y) * bend,
                    (from.y + to.y) / 2 - (to.x - from.x) * bend};
  MsPoint start = rim_of(from, middle);
  MsPoint end = rim_of(to, middle);
  cairo_move_to(cr, start.x, start.y);
  cairo_curve_to(cr, middle.x, middle.y, middle.x, middle.y, end.x, end.y);
  cairo_stroke(cr);
  double angle = atan2(middle.y - to.y, middle.x - to.x);
  cairo_move_to(cr, end.x, end.y);
  for (int side = -1; side <= 1; side += 2)
    cairo_line_to(cr, end.x + 7 * cos(angle + side * 0.42), end.y + 7 * sin(angle + side * 0.42));
  cairo_fill(cr);
}

static void paint_edges(MsStateDiagram *self, cairo_t *cr, const Graph *graph) {
  const MsTheme *theme = ms_theme_get();
  GdkRGBA quiet = ms_rgba_mix(theme->background, theme->text, theme->high_contrast ? 0.6F : 0.28F);
  for (int from = 0; from < N_NODES; from++) {
    for (int to = 0; to < N_NODES; to++) {
      if (!graph->joined[from][to])
        continue;
      double glow = self->hovered >= 0 ? from == self->hovered : graph->edge_glow[from][to];
      ms_pen_color(cr, ms_rgba_mix(quiet, theme->accent, (float)glow), 1);
      cairo_set_line_width(cr, 1 + 1.2 * glow);
      paint_arrow(cr, graph->at[from], graph->at[to]);
    }
  }
}

static void paint_node(MsStateDiagram *self, cairo_t *cr, const Graph *graph, int node) {
  const MsTheme *theme = ms_theme_get();
  bool present = node == (int)graph->unit->state;
  double dash = 3;
  MsPoint at = graph->at[node];
  ms_draw_rounded(
      cr,
      ms_box(at.x - node_half.x + 0.5, at.y - node_half.y + 0.5, 2 * node_half.x, 2 * node_half.y),
      node_half.y);
  float fill = present ? 1 : (float)(0.35 * graph->node_glow[node]);
  ms_pen_color(cr, ms_rgba_mix(theme->header_background, theme->accent_fill, fill), 1);
  cairo_fill_preserve(cr);
  ms_pen_color(cr, present ? theme->accent_fill : theme->dim_text, 1);
  cairo_set_line_width(cr, node == (int)graph->unit->behaviour->start ? 2 : 1);
  cairo_set_dash(cr, &dash, node >= NODE_ANY, 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  g_autoptr(PangoLayout) name =
      ms_pen_layout(GTK_WIDGET(self), node_name(node), present ? MS_TEXT_SMALL_BOLD : MS_TEXT_SMALL,
                    2 * node_half.x);
  ms_pen_color(cr, present ? theme->on_accent_fill : theme->text, 1);
  ms_pen_show(cr, name, at, 0.5);
}

static void ms_state_diagram_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsStateDiagram *self = MS_STATE_DIAGRAM(widget);
  Graph graph;
  if (!build(self, &graph))
    return;
  cairo_t *cr = ms_canvas_begin(self->canvas);
  ms_pen_color(cr, ms_theme_get()->background, 1);
  cairo_paint(cr);
  g_autofree char *text = g_strdup_printf(_("%s behaves as %s"), graph.unit->origin->name,
                                          graph.unit->behaviour->origin.name);
  g_autoptr(PangoLayout) title =
      ms_pen_layout(widget, text, MS_TEXT_SMALL, gtk_widget_get_width(widget) - 24);
  ms_pen_color(cr, ms_theme_get()->dim_text, 1);
  ms_pen_show(cr, title, (MsPoint){12, TITLE_HEIGHT / 2.0 + 2}, 0);
  paint_edges(self, cr, &graph);
  for (int node = 0; node < N_NODES; node++)
    if (graph.used[node])
      paint_node(self, cr, &graph, node);
  ms_canvas_end(self->canvas, snapshot);
}

static int node_at(MsStateDiagram *self, Graph *graph, double x, double y) {
  if (!build(self, graph))
    return -1;
  for (int node = 0; node < N_NODES; node++)
    if (graph->used[node] && fabs(x - graph->at[node].x) <= node_half.x &&
        fabs(y - graph->at[node].y) <= node_half.y)
      return node;
  return -1;
}

static char *dup_ways_out(const MsBehaviour *behaviour, int node) {
  if (node == MS_STATE_DIE)
    return g_strdup(_("A unit enters this state by itself at 0 hp."));
  if (node == NODE_BACK)
    return g_strdup(_("Returns to the state that the last push remembered."));
  GString *text = g_string_new(NULL);
  for (guint i = 0, listed = 0; i < behaviour->n_transitions && listed < MAX_LISTED; i++) {
    const MsTransition *transition = &behaviour->transitions[i];
    if (source_of(transition) != node)
      continue;
    g_autofree char *when = ms_transition_dup_when(transition);
    g_string_append(text, listed++ ? "\n" : "");
    g_string_append_printf(text, transition->push ? _("Push %s when %s") : _("To %s when %s"),
                           node_name(target_of(transition)), *when ? when : _("always"));
  }
  if (text->len == 0)
    g_string_append(text, _("No transition of its own leaves this state."));
  return g_string_free(text, FALSE);
}

static gboolean ms_state_diagram_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                               GtkTooltip *tooltip) {
  Graph graph;
  int node = node_at(MS_STATE_DIAGRAM(widget), &graph, x, y);
  if (node < 0)
    return FALSE;
  g_autofree char *text = dup_ways_out(graph.unit->behaviour, node);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void on_motion(MsStateDiagram *self, double x, double y) {
  Graph graph;
  self->hovered = node_at(self, &graph, x, y);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(MsStateDiagram *self) {
  on_motion(self, -1, -1);
}

static void on_released(MsStateDiagram *self, int n_press, double x, double y) {
  Graph graph;
  int node = node_at(self, &graph, x, y);
  for (guint i = 0; node >= 0 && i < graph.unit->behaviour->n_transitions; i++) {
    const MsTransition *transition = &graph.unit->behaviour->transitions[i];
    if (source_of(transition) == node) {
      g_signal_emit(self, opened_signal, 0, transition->row);
      return;
    }
  }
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
  gtk_widget_set_size_request(widget, -1, MIN_HEIGHT);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Diagram of states"), -1);
  ms_theme_watch(widget);

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(widget, motion);
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

GtkWidget *ms_state_diagram_new(MsPlayback *playback) {
  MsStateDiagram *self = g_object_new(MS_TYPE_STATE_DIAGRAM, NULL);
  self->playback = g_object_ref(playback);
  GCallback redraw = G_CALLBACK(gtk_widget_queue_draw);
  g_signal_connect_object(playback, "loaded", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "moved", redraw, self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

void ms_state_diagram_set_unit(MsStateDiagram *self, MsUnitId unit) {
  self->unit = unit;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
