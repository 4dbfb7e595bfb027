mkdir OLD NEW
cat >OLD/breeds.csv <<END
name,parent,level,hp
base,,10,=level*12
elite,base,20,=inherited*1.5
elder,elite,30,
END
sed 's/level\*12/level*10/; $a wolf,base,14,' OLD/breeds.csv >NEW/breeds.csv

monstersheet-cli import OLD -o BASE
monstersheet-cli import NEW -o OURS
monstersheet-cli import OLD -o THEIRS
monstersheet-cli set THEIRS breeds elder level 31
