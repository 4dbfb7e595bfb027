cat >monsters.csv <<END
name,level,hp,damage,speed
green slime,1,10,2,1.5
red slime,1,14,2,1.5
wolf,4,40,7,6
END
iconv -f UTF-8 -t CP932 >mobs.txt <<END
ID,Name,HP,ATK1,ATK2,Speed,aDelay
1002,ポリン,50,7,10,400,1872
1004,ホーネット,169,22,27,150,1292
END
cat >monsters.json <<END
[{"name": "bandit", "hit_points": 11, "armor_class": [{"value": 12}],
  "actions": [{"name": "sabre", "attack_bonus": 3, "damage": [{"damage_dice": "1d6+1"}]}]}]
END
