<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-monstersheet">
    <comment>Monstersheet project</comment>
    <comment xml:lang="ko">Monstersheet 프로젝트</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="io.github.monstersheet.Monstersheet"/>
    <glob pattern="*.monstersheet"/>
    <magic priority="70">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="MonS"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
