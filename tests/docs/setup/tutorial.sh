# What the tutorial does in the window, and the figures that it promises.
type_in() {
  cat >"$1.csv"
  monstersheet-cli import "$1.csv" -o cave.monstersheet
}
cave() {
  monstersheet-cli "$1" cave.monstersheet "${@:2}"
}
expect() {
  grep -E "$1" || { echo "The tutorial no longer gives $1" >&2 && false; }
}
monsters=(moth grub spider 'rock crab' 'king crab')

# 1. Bring in a sheet
monstersheet-cli import cave.csv -o cave.monstersheet
cave set players hero hp '=level*20+100'
cave set players hero damage '=level+6'
cave set players hero next_exp '=level*15'
cave mechanic potion --table players --row hero

# 2. Make a level curve
cave factor breeds monster "${monsters[@]}"
for monster in "${monsters[@]}"; do
  cave set breeds "$monster" hp ''
  cave set breeds "$monster" damage ''
done
cave set breeds monster hp '=level*5+20'
cave set breeds monster damage '=level+4'

# 3. Add a poison and a boss's attack
cave mechanic poison --table breeds --row spider
type_in skills <<END
name,kind,scale,warning,radius
slam,area,3,0.6,2.5
END
type_in patterns <<END
name,cooldown
pound,3
END
type_in steps <<END
pattern,time,skill
pound,0,slam
END
cave set breeds 'king crab' patterns pound

# 4. Fit the monsters
cave set breeds monster target_seconds 4..6
cave set breeds monster target_hp_lost 15..25
cave set breeds monster target_level '=level'
cave set breeds 'king crab' target_seconds 12..18
cave set breeds 'king crab' target_hp_lost 35..55
cave fit --column hp --column damage --apply >fitted
grep -c ' · ' fitted | expect '^3$'
expect '^monster · hp +=\(level\*5\+20\)\*2\.4 ' <fitted
expect '^spider · damage +=inherited\*0\.6 ' <fitted
expect '^king crab · hp +=inherited\*3 ' <fitted

# 5. Build the dungeon
type_in encounters <<END
name,pick
tunnels,
throne,all
END
type_in slots <<END
encounter,breed,weight,count
tunnels,moth,40,3..4
tunnels,grub,30,2
tunnels,spider,30,1..2
throne,king crab,,
END
type_in runs <<END
name,target_win,target_level
Lantern Cave,70..90,3
END
type_in stages <<END
run,encounter,count,rest
Lantern Cave,tunnels,5,20
Lantern Cave,throne,,
END
cave sim --run 'Lantern Cave' >report
expect '^Clear rate +(49\.[5-9]|50\.[0-4])%' <report
expect '^tunnels .* (27\.[5-9]|28\.[0-4])% ' <report
expect '^throne .* (22\.[5-9]|23\.[0-4])% ' <report

# 6. Fit the dungeon
cave fit --for runs --table slots --column hp_scale --column damage_scale --apply |
  expect '^Lantern Cave +1 +1 → 0\.8 +(49\.[5-9]|50\.[0-4])% → (85\.[5-9]|86\.[0-4])%$'
