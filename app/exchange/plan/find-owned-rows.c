/* Finds the sheets of waves and of drops, and what each of their columns says. */
#include "exchange/plan/joins.h"
#include "exchange/plan/key-column.h"
#include "exchange/plan/owned-rows.h"
#include "exchange/plan/planning.h"

#include "base/name.h"

#include <glib/gi18n.h>
#include <string.h>

#define MONSTERS (MS_NOUN(MONSTER) | MS_NOUN(BOSS))
#define FIGHTS (MS_NOUN(STAGE) | MS_NOUN(TROOP))

/* A vote for a key that outweighs those of ordinary joins. */
enum { DECISIVE = 1000 };

typedef struct {
  MsImportPlan *plan;
  MsSheetPlan *sheet;
  MsTable *table; /* slots or drops */
  bool is_sure;   /* the designer or the last import says so */
  GPtrArray *members;
  GPtrArray *keys; /* MsImportColumn, of other sheets, that it refers to */
} Finder;

static MsImportColumn *column_at(const Finder *self, guint index) {
  return self->sheet->columns->pdata[index];
}

static bool finds_slots(const Finder *self) {
  return ms_table_kind(self->table) == MS_TABLE_SLOTS;
}

/* Whether the designer or the last import gave it that field. */
static bool was_given(const Finder *self, const MsImportColumn *column, MsOwnedField field) {
  const char *chosen = g_hash_table_lookup(self->sheet->options->targets, column->header);
  if (chosen)
    return ms_name_equal(chosen, ms_field_name(self->table, field));
  return ms_field_read(g_hash_table_lookup(self->sheet->recalled.fields, column->header), NULL) ==
         field;
}

static bool is_free(const Finder *self, const MsImportColumn *column) {
  const MsRecalled *recalled = &self->sheet->recalled;
  const char *was = g_hash_table_lookup(recalled->targets, column->header);
  return !column->field && column->index != MS_DERIVED &&
         !g_hash_table_contains(self->sheet->options->targets, column->header) &&
         (!was || !*was || g_hash_table_contains(recalled->fields, column->header));
}

static bool holds_only(const MsSheetPlan *sheet, const MsImportColumn *column,
                       const char *const *texts) {
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++)
    if (!g_strv_contains(texts, ms_sheet_cell(sheet, column, row)))
      return false;
  return true;
}

static MsNameMatch match(const Finder *self, MsImportColumn *column, MsTableKind kind) {
  return ms_column_match_names(self->plan, self->sheet, column,
                               ms_document_table(self->plan->draft, kind));
}

/* The column's first cell of JSON objects; NULL if it starts with anything else. */
static const char *find_objects(const MsSheetPlan *sheet, const MsImportColumn *column) {
  for (guint row = 0; sheet->raw->kind == MS_RAW_RECORDS && row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_cell(sheet, column, row);
    if (*text)
      return g_str_has_prefix(text, "[{") ? text : NULL;
  }
  return NULL;
}

/* Small numbers are the names of any table's rows. */
static bool is_telling(const char *name) {
  return ms_name_means_none(name) || !ms_numeral_plain(name) || strlen(name) >= strlen("100");
}

/* Whether its objects may be slots or drops: its header says so, or they are named tellingly. */
static bool may_hold_objects(const Finder *self, const MsImportColumn *column) {
  const char *text = find_objects(self->sheet, column);
  guint32 nouns = finds_slots(self) ? FIGHTS | MS_NOUN(WAVE) : MS_NOUN(DROP);
  if (!text || (ms_phrase_is(&column->phrase, nouns) && !column->phrase.tag))
    return text != NULL;
  g_autoptr(GArray) members = ms_cell_dup_members(self->table, text, &(MsListStyle){0});
  guint32 neutral = MS_NOUN(NONE) | MS_NOUN(GROUP);
  return members->len > 0 && ms_phrase_is(&column->phrase, neutral) &&
         is_telling(g_array_index(members, MsMember, 0).fields[MS_FIELD_MEMBER]);
}

static bool is_member(Finder *self, MsImportColumn *column) {
  const MsPhrase *header = &column->phrase;
  bool is_given = was_given(self, column, MS_FIELD_MEMBER);
  guint32 nouns = finds_slots(self)                ? MONSTERS | MS_NOUN(UNIT)
                  : header->number == MS_NO_NUMBER ? MS_NOUN(ITEM)
                                                   : MS_NOUN(ITEM) | MS_NOUN(DROP);
  if (!is_given &&
      (!is_free(self, column) || !(ms_phrase_is(header, nouns) || may_hold_objects(self, column)) ||
       header->nouns & MS_NOUN(FLAG)))
    return false;
  column->field = MS_FIELD_MEMBER;
  MsNameMatch found = match(self, column, finds_slots(self) ? MS_TABLE_BREEDS : MS_TABLE_ITEMS);
  column->field = MS_FIELD_NONE;
  /* Items need no sheet of their own. */
  bool fits = finds_slots(self)
                  ? found.n_known > found.n_unknown
                  : found.n_known > 0 || (found.n_unknown > 0 && header->tag != MS_NOUN_TYPE);
  if (header->head == MS_NOUN_BOSS && !header->tag &&
      holds_only(self->sheet, column, (const char *[]){"", "0", "1", NULL}))
    fits = false;
  bool is_spare = found.n_known + found.n_unknown == 0 && header->number != MS_NO_NUMBER;
  if (found.key && (fits || is_given))
    g_ptr_array_add(self->keys, found.key);
  return fits || is_given || is_spare;
}

/* "monster_name" beside "monster_id" only says it again. */
static bool repeats_member(const Finder *self, const MsImportColumn *column) {
  for (guint i = 0; i < self->sheet->columns->len; i++) {
    const MsPhrase *other = &column_at(self, i)->phrase;
    if (column->phrase.tag > MS_NOUN_ID && other->tag < column->phrase.tag &&
        other->number == column->phrase.number && g_str_equal(other->stem, column->phrase.stem))
      return true;
  }
  return false;
}

static bool holds_telling_names(const MsSheetPlan *sheet, const MsImportColumn *column) {
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++)
    if (!is_telling(ms_sheet_cell(sheet, column, row)))
      return false;
  return true;
}

/* Whatever its header, a column that holds nothing but the names of monsters, or of items. */
static bool holds_members(Finder *self, MsImportColumn *column) {
  if (!is_free(self, column) || column->phrase.head >= MS_NOUN_COUNT ||
      column == column_at(self, 0) || !holds_telling_names(self->sheet, column))
    return false;
  MsNameMatch found = match(self, column, finds_slots(self) ? MS_TABLE_BREEDS : MS_TABLE_ITEMS);
  bool fits = found.n_known > 0 && found.n_unknown == 0;
  if (fits && found.key)
    g_ptr_array_add(self->keys, found.key);
  return fits;
}

static void find_members(Finder *self, bool (*test)(Finder *, MsImportColumn *)) {
  for (guint i = 0; i < self->sheet->columns->len; i++) {
    MsImportColumn *column = column_at(self, i);
    if (repeats_member(self, column) || !test(self, column))
      continue;
    g_ptr_array_add(self->members, column);
    column->field = MS_FIELD_MEMBER;
    column->group = self->members->len;
  }
}

static MsImportColumn *find_noun(const Finder *self, guint32 nouns) {
  MsImportColumn *found = NULL;
  for (guint i = 0; i < self->sheet->columns->len; i++) {
    MsImportColumn *column = column_at(self, i);
    if (is_free(self, column) && ms_phrase_is(&column->phrase, nouns) &&
        column->phrase.tag != MS_NOUN_TYPE && column->phrase.number == MS_NO_NUMBER &&
        !(column->phrase.nouns &
          (MS_NOUN(UNKNOWN) | MS_NOUN(FLAG) | MS_NOUN(LEAST) | MS_NOUN(MOST))) &&
        (!found || (found->phrase.tag == MS_NOUN_NAME && column->phrase.tag != MS_NOUN_NAME)))
      found = column;
  }
  return found;
}

static MsImportColumn *find_given(const Finder *self, MsOwnedField field) {
  for (guint i = 0; i < self->sheet->columns->len; i++)
    if (was_given(self, column_at(self, i), field))
      return column_at(self, i);
  return NULL;
}

static MsImportColumn *find_own_id(const Finder *self) {
  for (guint i = 0; i < self->sheet->columns->len; i++)
    if (is_free(self, column_at(self, i)) && ms_column_is_own_id(self->sheet, column_at(self, i)))
      return column_at(self, i);
  MsImportColumn *first = column_at(self, 0);
  return is_free(self, first) &&
                 (first->phrase.head < MS_NOUN_COUNT || first->phrase.head == MS_NOUN_LEVEL)
             ? first
             : NULL;
}

static bool give(MsImportColumn *column, MsOwnedField field) {
  if (column)
    column->field = field;
  return column != NULL;
}

/* Whether the same stage comes in two chapters, or the like. */
static bool restarts_in(const MsSheetPlan *sheet, const MsImportColumn *stage,
                        const MsImportColumn *chapter) {
  g_autoptr(GHashTable) chapters = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *name = ms_sheet_cell(sheet, stage, row), *own = ms_sheet_cell(sheet, chapter, row);
    const char *other = g_hash_table_lookup(chapters, name);
    if (*name && *own && other && !ms_name_equal(other, own))
      return true;
    if (*own)
      g_hash_table_insert(chapters, (char *)name, (char *)own);
  }
  return false;
}

/* A column that gives several waves one value, as the "id" of a stage's lines does. */
static MsImportColumn *find_wave_holder(const Finder *self, const MsImportColumn *wave) {
  MsImportColumn *columns[] = {find_own_id(self), find_noun(self, MS_NOUN(GROUP))};
  for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
    if (columns[i] && columns[i] != wave && restarts_in(self->sheet, columns[i], wave))
      return columns[i];
  return NULL;
}

static bool find_encounters(const Finder *self) {
  const MsPhrase *name = &self->sheet->phrase;
  MsImportColumn *wave = find_noun(self, MS_NOUN(WAVE));
  MsImportColumn *holder = wave ? find_wave_holder(self, wave) : NULL;
  MsImportColumn *likeliest_first[] = {
      find_given(self, MS_FIELD_OWNER),
      ms_phrase_is(name, FIGHTS) && !wave ? find_noun(self, 1U << name->head) : NULL,
      ms_phrase_is(name, FIGHTS) && !wave && name->nouns == 1U << name->head ? find_own_id(self)
                                                                             : NULL,
      find_noun(self, MS_NOUN(STAGE)),
      find_noun(self, MS_NOUN(TROOP)),
      holder ? holder : wave,
      find_noun(self, MS_NOUN(GROUP)),
      find_own_id(self),
  };
  MsImportColumn *owner = NULL;
  for (gsize i = 0; !owner && i < G_N_ELEMENTS(likeliest_first); i++)
    owner = likeliest_first[i];
  /* Without any, a list of weights is one encounter. */
  if (!give(owner, MS_FIELD_OWNER))
    return find_noun(self, MS_NOUN(WEIGHT)) || find_given(self, MS_FIELD_WEIGHT);
  MsImportColumn *chapter = find_noun(self, MS_NOUN(CHAPTER));
  if (!give(find_given(self, MS_FIELD_AREA), MS_FIELD_AREA) && chapter &&
      !self->sheet->recalled.owned && restarts_in(self->sheet, owner, chapter))
    give(chapter, MS_FIELD_AREA);
  if (!give(find_given(self, MS_FIELD_WAVE), MS_FIELD_WAVE) && wave != owner)
    give(wave, MS_FIELD_WAVE);
  return true;
}

static bool names_breeds(const Finder *self, MsImportColumn *column, bool all) {
  MsNameMatch found = column ? match(self, column, MS_TABLE_BREEDS) : (MsNameMatch){0};
  bool fits = found.n_known > found.n_unknown * 4 && !(all && found.n_unknown > 0);
  if (fits && found.key)
    g_ptr_array_add(self->keys, found.key);
  return fits;
}

/* The sheet names each monster, or the monsters each name a group of its lines. */
static bool find_droppers(const Finder *self) {
  MsImportColumn *named = find_given(self, MS_FIELD_OWNER);
  MsImportColumn *monster = named ? named : find_noun(self, MONSTERS | MS_NOUN(UNIT));
  if (names_breeds(self, monster, false) || named)
    return give(monster, MS_FIELD_OWNER);
  MsImportColumn *likeliest_first[] = {find_given(self, MS_FIELD_GROUP),
                                       find_noun(self, MS_NOUN(GROUP)),
                                       find_noun(self, MS_NOUN(DROP)), find_own_id(self)};
  for (gsize i = 0; i < G_N_ELEMENTS(likeliest_first); i++) {
    g_autoptr(GHashTable) owners =
        likeliest_first[i] ? ms_plan_dup_group_owners(self->plan, self->sheet, likeliest_first[i])
                           : NULL;
    if (owners && g_hash_table_size(owners) > 0)
      return give(likeliest_first[i], MS_FIELD_GROUP);
  }
  /* Lines that are merely numbered from 1 are not the monsters of those ids. */
  MsImportColumn *id = find_own_id(self);
  return id && ms_sheet_n_rows(self->sheet) > 0 &&
         (holds_telling_names(self->sheet, id) || !ms_column_is_unique(self->sheet, id)) &&
         names_breeds(self, id, true) && give(id, MS_FIELD_OWNER);
}

/* The member that a count or the like goes with: from 1, or 0 for all; G_MAXUINT for none. */
static guint find_group(const Finder *self, const MsImportColumn *column) {
  bool is_of_boss = column->phrase.nouns & MS_NOUN(BOSS);
  for (guint i = 0; i < self->members->len; i++) {
    const MsPhrase *member = &((const MsImportColumn *)self->members->pdata[i])->phrase;
    if (member->number == column->phrase.number && (member->head == MS_NOUN_BOSS) == is_of_boss)
      return i + 1;
  }
  return column->phrase.number == MS_NO_NUMBER && !is_of_boss ? 0 : G_MAXUINT;
}

static void find_details(const Finder *self) {
  for (guint i = 0; i < self->sheet->columns->len; i++) {
    MsImportColumn *column = column_at(self, i);
    MsOwnedField field = is_free(self, column)
                             ? ms_header_field(column->header, &column->phrase, self->table)
                             : MS_FIELD_NONE;
    guint group = find_group(self, column);
    const MsImportColumn *rival = ms_sheet_find_field(self->sheet, field, group);
    /* A count beside several monsters is their total, and a chance that is always 100 is no weight.
     */
    if (field < MS_FIELD_COUNT || group == G_MAXUINT || (rival && rival->group == group) ||
        (field == MS_FIELD_COUNT && group == 0 && self->members->len > 1) ||
        (finds_slots(self) && column->phrase.head == MS_NOUN_CHANCE &&
         holds_only(self->sheet, column, (const char *[]){"", "0", "1", "100", "100%", NULL})))
      continue;
    column->field = field;
    column->group = group;
  }
}

static bool has_one_a_line(const Finder *self) {
  const MsSheetPlan *sheet = self->sheet;
  const MsImportColumn *owner = ms_sheet_find_field(sheet, MS_FIELD_OWNER, 0);
  MsImportColumn *member = self->members->pdata[0];
  if (self->members->len > 1 || !owner || ms_sheet_find_field(sheet, MS_FIELD_AREA, 0) ||
      (!finds_slots(self) && ms_sheet_find_field(sheet, MS_FIELD_WEIGHT, 1)) ||
      ms_sheet_has_lists(sheet, member))
    return false;
  /* A game may count its monsters from 0. */
  MsNameMatch found = match(self, member, finds_slots(self) ? MS_TABLE_BREEDS : MS_TABLE_ITEMS);
  bool lacks_some = found.n_known + found.n_unknown < ms_sheet_n_rows(sheet);
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_cell(sheet, member, row);
    if (!*ms_sheet_cell(sheet, owner, row) || (lacks_some && ms_name_means_none(text)) ||
        ms_text_may_be_list(text))
      return false;
  }
  return true;
}

static bool may_name(const Finder *self, const MsImportColumn *owner, const MsSheetPlan *other) {
  return ms_phrase_ends_with(&owner->phrase, &other->phrase) ||
         (owner->phrase.length == 0 && other->phrase.nouns == MS_NOUN(STAGE) &&
          (self->sheet->phrase.nouns & MS_NOUN(STAGE) || holds_telling_names(self->sheet, owner)));
}

/* A sheet of the stages that the waves name holds the encounters. */
static void adopt_stages(const Finder *self, MsImportColumn *owner) {
  MsTable *encounters = ms_document_table(self->plan->draft, MS_TABLE_ENCOUNTERS);
  for (guint i = 0; i < self->plan->sheets->len && !ms_plan_fills(self->plan, encounters); i++) {
    MsSheetPlan *other = self->plan->sheets->pdata[i];
    if (other == self->sheet || other->table || other->is_joined || other->columns->len == 0 ||
        ms_sheet_is_ours(other) || !may_name(self, owner, other))
      continue;
    other->table = encounters;
    MsNameMatch found = match(self, owner, MS_TABLE_ENCOUNTERS);
    other->is_foreign =
        found.key && found.n_known > found.n_unknown && ms_column_is_unique(other, found.key);
    g_clear_pointer(&other->candidates, g_ptr_array_unref);
    if (other->is_foreign)
      ms_notes_add(other->notes, MS_NOTE_INFO,
                   _("“%s” names its rows, so it holds the encounters."), self->sheet->raw->name);
    else
      other->table = NULL;
  }
  MsImportColumn *key = match(self, owner, MS_TABLE_ENCOUNTERS).key;
  if (key)
    g_ptr_array_add(self->keys, key);
}

static void choose_table(const Finder *self, MsEdit *edit) {
  MsSheetPlan *sheet = self->sheet;
  MsTable *encounters = ms_document_table(self->plan->draft, MS_TABLE_ENCOUNTERS);
  MsImportColumn *owner = ms_sheet_find_field(sheet, MS_FIELD_OWNER, 0);
  bool has_plain_owners =
      owner && finds_slots(self) && !ms_sheet_find_field(sheet, MS_FIELD_AREA, 0);
  bool is_plain = has_one_a_line(self);
  if (sheet->recalled.owned && !sheet->options->table)
    is_plain = sheet->table == self->table;
  else if (sheet->table == self->table ||
           (sheet->table == encounters && !(owner && ms_column_is_unique(sheet, owner))))
    sheet->table = NULL;
  if (has_plain_owners && sheet->table != encounters)
    adopt_stages(self, owner);
  bool lists_encounters = has_plain_owners && !ms_sheet_find_field(sheet, MS_FIELD_WAVE, 0) &&
                          !ms_plan_fills(self->plan, encounters) &&
                          ms_column_is_unique(sheet, owner);
  if (sheet->table)
    return;
  if (is_plain &&
      !(lists_encounters && sheet->phrase.head == MS_NOUN_STAGE && !sheet->options->table))
    sheet->table = self->table;
  else
    sheet->table = lists_encounters ? encounters : ms_sheet_add_own_table(sheet, edit);
}

/* Without a name that says so, it takes columns that leave no doubt. */
static bool is_likely(const Finder *self) {
  const MsPhrase *name = &self->sheet->phrase;
  guint32 nouns = finds_slots(self) ? FIGHTS | MS_NOUN(WAVE) : MS_NOUN(DROP);
  if (self->is_sure)
    return true;
  if (name->nouns & MS_NOUN(OTHER) || (finds_slots(self) && name->nouns & MS_NOUN(DROP)))
    return false;
  if (name->nouns & nouns ||
      (finds_slots(self) && name->nouns & MONSTERS && name->head == MS_NOUN_GROUP))
    return true;
  if (finds_slots(self))
    return find_noun(self, MS_NOUN(WAVE) | MS_NOUN(TROOP)) ||
           (!(name->nouns & MS_NOUN(UNKNOWN)) && find_noun(self, nouns));
  return find_noun(self, MONSTERS) && find_noun(self, MS_NOUN(ITEM)) &&
         find_noun(self, MS_NOUN(CHANCE));
}

static bool find_in(MsImportPlan *plan, MsSheetPlan *sheet, MsTable *table, bool is_sure,
                    MsEdit *edit) {
  g_autoptr(GPtrArray) members = g_ptr_array_new(), keys = g_ptr_array_new();
  Finder self = {plan, sheet, table, is_sure, members, keys};
  if (!is_likely(&self))
    return false;
  sheet->owned.table = table;
  find_members(&self, is_member);
  if (members->len == 0)
    find_members(&self, holds_members);
  if (members->len == 0 || !(finds_slots(&self) ? find_encounters(&self) : find_droppers(&self))) {
    for (guint i = 0; i < sheet->columns->len; i++)
      column_at(&self, i)->field = MS_FIELD_NONE;
    sheet->owned.table = NULL;
    if (sheet->phrase.nouns & (finds_slots(&self) ? MS_NOUN(WAVE) | MS_NOUN(TROOP) : MS_NOUN(DROP)))
      ms_notes_add(
          sheet->notes, MS_NOTE_INFO,
          finds_slots(&self)
              ? _("It gives no encounters, as none of its columns names the monsters.")
              : _("It gives no drops, as it does not name both the monsters and their items."));
    return false;
  }
  find_details(&self);
  choose_table(&self, edit);
  g_clear_pointer(&sheet->candidates, g_ptr_array_unref);
  sheet->is_foreign = true;
  /* As a reference, it follows an owner that is renamed. */
  MsImportColumn *owner = ms_sheet_find_field(sheet, MS_FIELD_OWNER, 0);
  if (owner && ms_table_kind(sheet->table) == MS_TABLE_USER &&
      !ms_sheet_find_field(sheet, MS_FIELD_AREA, 0))
    owner->join.table =
        ms_document_table(plan->draft, finds_slots(&self) ? MS_TABLE_ENCOUNTERS : MS_TABLE_BREEDS);
  for (guint i = 0; i < keys->len; i++)
    ((MsImportColumn *)keys->pdata[i])->n_referrers += DECISIVE;
  return true;
}

static void read_as_kept(MsImportPlan *plan, MsSheetPlan *sheet) {
  for (MsTableKind kind = 0; kind < MS_TABLE_USER && sheet->options->owned; kind++)
    if ((kind == MS_TABLE_SLOTS || kind == MS_TABLE_DROPS) &&
        g_str_equal(ms_schema_table(kind)->name, sheet->options->owned))
      sheet->owned.table = ms_document_table(plan->draft, kind);
  for (guint i = 0; sheet->owned.table && i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    column->field =
        ms_field_read(g_hash_table_lookup(sheet->options->fields, column->header), &column->group);
  }
}

/* Whether the sheet has been sent to the table, or for slots to that of their owners. */
static bool was_sent(const MsSheetPlan *sheet, const MsTable *table) {
  if (sheet->recalled.table && !sheet->options->table)
    return g_strcmp0(sheet->recalled.owned, ms_table_name(table)) == 0;
  return sheet->table && sheet->is_foreign &&
         (sheet->table == table || (ms_table_kind(table) == MS_TABLE_SLOTS &&
                                    ms_table_kind(sheet->table) == MS_TABLE_ENCOUNTERS));
}

/* Only one sheet is taken for each table without being sent there, as two may give one owner. Those
 * called waves go before those called stages. */
static void find_table(MsImportPlan *plan, MsTable *table, MsEdit *edit) {
  for (guint pass = 0; pass < 3; pass++) {
    for (guint i = 0; i < plan->sheets->len; i++) {
      MsSheetPlan *sheet = plan->sheets->pdata[i];
      if (sheet->options->is_kept || ms_sheet_is_ours(sheet) || sheet->is_joined ||
          sheet->owned.table || sheet->columns->len == 0)
        continue;
      bool is_named = sheet->phrase.nouns & (MS_NOUN(WAVE) | MS_NOUN(TROOP) | MS_NOUN(DROP));
      if (pass == 0 ? was_sent(sheet, table)
                    : !sheet->table && is_named == (pass == 1) && !ms_plan_fills(plan, table))
        find_in(plan, sheet, table, pass == 0, edit);
    }
  }
}

void ms_plan_find_owned_rows(MsImportPlan *plan, MsEdit *edit) {
  for (guint i = 0; i < plan->sheets->len; i++) {
    MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (sheet->options->is_kept && sheet->table)
      read_as_kept(plan, sheet);
  }
  MsTable *drops = ms_document_table(plan->draft, MS_TABLE_DROPS);
  if (!ms_table_is_hidden(drops) &&
      !ms_table_is_hidden(ms_document_table(plan->draft, MS_TABLE_ITEMS)))
    find_table(plan, drops, edit);
  find_table(plan, ms_document_table(plan->draft, MS_TABLE_SLOTS), edit);
}
