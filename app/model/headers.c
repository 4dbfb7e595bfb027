#include "model/headers.h"

#include "base/name.h"
#include "model/schema.h"

#include <string.h>

typedef struct {
  const char *column;
  const char *headers; /* folded, the likeliest first */
} Meaning;

/* clang-format off */
static const Meaning meanings[] = {
  {"name", "이름 monstername mobname enemyname unitname breedname 몬스터이름 몬스터명 명칭 名前 名字 名称 monster enemy 몬스터"},
  {"parent", "부모 inherits extends copyfrom"},
  {"abstract", "추상"},
  {"notes", "비고 메모 備考 备注"},
  {"level", "lv lvl 레벨 レベル 等级 等級"},
  {"hp", "maxhp hpmax hitpoints maxhitpoints health maxhealth basehp life 체력 최대체력 생명력 体力 生命值 血量 最大hp 生命 最大生命 气血 基礎hp 최대hp 기본체력 basemaxhp basehealth healthpoint healthpoints hitpoint"},
  {"damage", "dmg atk attack attackpower attackdamage basedamage baseattack damagedice damageroll 공격력 데미지 대미지 피해 攻撃力 攻击力 atkpower baseatk 공격 攻撃 攻击 ダメージ 伤害 傷害 攻擊力"},
  {"defense", "defence def armor armour 방어력 防御力 defpower defensepower basedef basedefense 방어 防御 守備力 防禦力"},
  {"accuracy", "acc hitrate 명중 명중률 命中 命中率"},
  {"evasion", "eva 회피 회피율 回避 回避率 闪避 闪避率"},
  {"speed", "movespeed movementspeed walkspeed spd 이동속도 속도 移動速度 移动速度 速度 素早さ すばやさ"},
  {"sight", "sightrange aggrorange detectionrange 시야"},
  {"range", "attackrange atkrange 사거리 공격범위 射程 攻击范围 攻击距离"},
  {"cooldown", "attackcooldown attackinterval 쿨타임 쿨다운 공격간격 atkinterval cooltime 공격주기 クールタイム クールダウン 攻撃間隔 冷却 冷却时间 攻击间隔"},
  {"exp", "xp experience 경험치 経験値 经验 经验值 經驗值 rewardexp expreward dropexp 획득경험치 xpreward rewardxp"},
  {"element", "속성 属性"},
  {"color", "colour 색 색상"},
  {"behaviour", "behavior"},
  {"passives", "passive 패시브"},
  {"patterns", "패턴"},
  {"value", "price 가격 価格 値段 价格 売値"},
  {"cost", "mpcost manacost 소모마나 마나소모 消費mp 消耗mp"},
  {"scale", "damagemultiplier damagemult 데미지배율 ダメージ倍率 伤害倍率"},
  {"hits", "hitcount 타수"},
  {"hpscale", "hpmultiplier hpmult healthmultiplier 체력배율 hp倍率"},
  {"damagescale", "atkscale atkmultiplier attackmultiplier 공격력배율 攻撃倍率"},
  {"weight", "가중치"},
};
/* clang-format on */

char *ms_header_dup_folded(const char *header) {
  g_autofree char *plain = g_utf8_normalize(header, -1, G_NORMALIZE_NFKC);
  char *folded = g_utf8_casefold(plain, -1);
  /* Milliseconds are not the built-in column's unit, so that header keeps them and differs. */
  char *unit = strchr(folded, '(');
  if (unit && unit > folded && g_str_has_suffix(unit, ")") && !g_str_equal(unit, "(ms)"))
    *unit = '\0';

  char *to = folded;
  for (const char *from = folded; *from; from++)
    if (!strchr(" _-\n\t", *from))
      *to++ = *from;
  *to = '\0';
  return folded;
}

/* The built-in column that a folded header usually means, or NULL. */
static const char *find_meaning(const char *folded, guint *rank) {
  gsize length = strlen(folded);
  for (guint i = 0; i < G_N_ELEMENTS(meanings); i++) {
    for (const char *word = meanings[i].headers; *word; word += *word == ' ') {
      gsize word_length = strcspn(word, " ");
      if (word_length == length && memcmp(word, folded, length) == 0) {
        *rank = (guint)(word - meanings[i].headers);
        return meanings[i].column;
      }
      word += word_length;
    }
  }
  return NULL;
}

bool ms_header_means(const char *header, const char *column) {
  g_autofree char *folded = ms_header_dup_folded(header);
  guint rank;
  return g_str_equal(folded, column) || g_strcmp0(find_meaning(folded, &rank), column) == 0;
}

bool ms_header_is_usual(const char *text) {
  enum { LONGEST = 40 };
  if (strlen(text) < 2 || strlen(text) > LONGEST)
    return false;
  g_autofree char *folded = ms_header_dup_folded(text);
  guint rank;
  if (g_str_equal(folded, "id") || g_str_equal(folded, "key") || find_meaning(folded, &rank))
    return true;
  for (MsTableKind kind = 0; kind < MS_TABLE_USER; kind++)
    for (const MsColumnSpec *const *column = ms_schema_table(kind)->columns; *column; column++)
      if (g_str_equal(folded, (*column)->name))
        return true;
  return false;
}

/* Of namesakes, the first. */
static GHashTable *dup_by_folded_name(const GPtrArray *columns) {
  GHashTable *by_folded_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = columns->len; i-- > 0;) {
    const char *name = ms_column_name(columns->pdata[i]);
    if (!strchr(name, '('))
      g_hash_table_insert(by_folded_name, ms_header_dup_folded(name), columns->pdata[i]);
  }
  return by_folded_name;
}

/* Of two headers that mean the same column, the one with the lower `rank` is the likelier. */
static MsColumn *find_by_folded_name(GHashTable *by_folded_name, const char *header, guint *rank) {
  g_autofree char *folded = ms_header_dup_folded(header);
  MsColumn *column = g_hash_table_lookup(by_folded_name, folded);
  *rank = 0;
  /* "cost (gems)" is not the user's column "cost". */
  if (column)
    return ms_column_is_users(column) && strchr(header, '(') ? NULL : column;
  const char *meaning = find_meaning(folded, rank);
  *rank += 1;
  return meaning ? g_hash_table_lookup(by_folded_name, meaning) : NULL;
}

GPtrArray *ms_headers_dup_columns(const GPtrArray *headers, const GPtrArray *columns) {
  g_autoptr(GHashTable) by_folded_name = dup_by_folded_name(columns);
  g_autoptr(GHashTable) by_name = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint i = columns->len; i-- > 0;)
    g_hash_table_insert(by_name, (char *)ms_column_name(columns->pdata[i]), columns->pdata[i]);
  GPtrArray *meant = g_ptr_array_new();
  g_autofree guint *ranks = g_new0(guint, headers->len + 1);
  for (guint i = 0; i < headers->len; i++) {
    const char *header = headers->pdata[i];
    MsColumn *column = header ? g_hash_table_lookup(by_name, header) : NULL;
    if (header && !column) {
      column = find_by_folded_name(by_folded_name, header, &ranks[i]);
      ranks[i]++;
    }
    guint rival = 0;
    bool is_taken = column && g_ptr_array_find(meant, column, &rival);
    g_ptr_array_add(meant, column);
    if (is_taken)
      meant->pdata[ranks[rival] <= ranks[i] ? i : rival] = NULL;
  }
  return meant;
}
