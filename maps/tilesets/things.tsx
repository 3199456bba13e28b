<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="84" tileheight="76" tilecount="86" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="hero">
  <image source="things/hero.png" width="22" height="20"/>
 </tile>
 <tile id="1" type="key">
  <image source="things/key.png" width="16" height="16"/>
 </tile>
 <tile id="2" type="door">
  <image source="things/door.png" width="28" height="30"/>
 </tile>
 <tile id="3" type="princess">
  <image source="things/princess.png" width="16" height="20"/>
 </tile>
 <tile id="4" type="gem">
  <image source="things/gem.png" width="16" height="16"/>
 </tile>
 <tile id="5" type="life">
  <image source="things/life.png" width="16" height="16"/>
 </tile>
 <tile id="6" type="shield">
  <image source="things/shield.png" width="16" height="16"/>
 </tile>
 <tile id="7" type="checkpoint">
  <image source="things/checkpoint.png" width="24" height="28"/>
 </tile>
 <tile id="8" type="sign">
  <image source="things/sign.png" width="16" height="16"/>
 </tile>
 <tile id="9" type="spring">
  <image source="things/spring.png" width="16" height="16"/>
 </tile>
 <tile id="10" type="bubble">
  <image source="things/bubble.png" width="18" height="18"/>
 </tile>
 <tile id="11" type="bubble_source">
  <image source="things/bubble_source.png" width="18" height="16"/>
 </tile>
 <tile id="12" type="ball">
  <image source="things/ball.png" width="16" height="16"/>
 </tile>
 <tile id="13" type="platform">
  <image source="things/platform.png" width="48" height="16"/>
 </tile>
 <tile id="14" type="trap_door">
  <image source="things/trap_door.png" width="16" height="16"/>
 </tile>
 <tile id="15" type="air_vent">
  <image source="things/air_vent.png" width="16" height="36"/>
 </tile>
 <tile id="16" type="grass">
  <image source="things/grass.png" width="16" height="16"/>
 </tile>
 <tile id="17" type="lamp">
  <image source="things/lamp.png" width="16" height="22"/>
 </tile>
 <tile id="18" type="bomb">
  <image source="things/bomb.png" width="16" height="18"/>
 </tile>
 <tile id="19" type="black_hole">
  <properties>
   <property name="overhang" type="int" value="16"/>
  </properties>
  <image source="things/black_hole.png" width="44" height="44"/>
 </tile>
 <tile id="20" type="gravity">
  <image source="things/gravity.png" width="16" height="16"/>
 </tile>
 <tile id="21" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="down"/>
  </properties>
  <image source="things/gravity-down.png" width="16" height="16"/>
 </tile>
 <tile id="22" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="left"/>
  </properties>
  <image source="things/gravity-left.png" width="16" height="16"/>
 </tile>
 <tile id="23" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="right"/>
  </properties>
  <image source="things/gravity-right.png" width="16" height="16"/>
 </tile>
 <tile id="24" type="gravity">
  <properties>
   <property name="direction" propertytype="gravity.direction" value="none"/>
  </properties>
  <image source="things/gravity-none.png" width="16" height="16"/>
 </tile>
 <tile id="25" type="color_block">
  <image source="things/color_block.png" width="16" height="16"/>
 </tile>
 <tile id="26" type="color_block">
  <properties>
   <property name="color" propertytype="color_block.color" value="gold"/>
  </properties>
  <image source="things/color_block-gold.png" width="16" height="16"/>
 </tile>
 <tile id="27" type="color_block">
  <properties>
   <property name="color" propertytype="color_block.color" value="violet"/>
  </properties>
  <image source="things/color_block-violet.png" width="16" height="16"/>
 </tile>
 <tile id="28" type="color_switch">
  <image source="things/color_switch.png" width="16" height="16"/>
 </tile>
 <tile id="29" type="color_switch">
  <properties>
   <property name="color" propertytype="color_switch.color" value="blue"/>
  </properties>
  <image source="things/color_switch-blue.png" width="16" height="16"/>
 </tile>
 <tile id="30" type="color_switch">
  <properties>
   <property name="color" propertytype="color_switch.color" value="violet"/>
  </properties>
  <image source="things/color_switch-violet.png" width="16" height="16"/>
 </tile>
 <tile id="31" type="mummy">
  <image source="things/mummy.png" width="26" height="16"/>
 </tile>
 <tile id="32" type="blob">
  <image source="things/blob.png" width="16" height="16"/>
 </tile>
 <tile id="33" type="bat">
  <image source="things/bat.png" width="26" height="16"/>
 </tile>
 <tile id="34" type="fish">
  <image source="things/fish.png" width="20" height="16"/>
 </tile>
 <tile id="35" type="jellyfish">
  <image source="things/jellyfish.png" width="16" height="16"/>
 </tile>
 <tile id="36" type="weird">
  <image source="things/weird.png" width="18" height="16"/>
 </tile>
 <tile id="37" type="hooper">
  <image source="things/hooper.png" width="16" height="16"/>
 </tile>
 <tile id="38" type="tom">
  <image source="things/tom.png" width="34" height="18"/>
 </tile>
 <tile id="39" type="hover">
  <image source="things/hover.png" width="16" height="16"/>
 </tile>
 <tile id="40" type="droid">
  <image source="things/droid.png" width="16" height="18"/>
 </tile>
 <tile id="41" type="eye">
  <image source="things/eye.png" width="18" height="16"/>
 </tile>
 <tile id="42" type="titan">
  <image source="things/titan.png" width="28" height="26"/>
 </tile>
 <tile id="43" type="spike">
  <image source="things/spike.png" width="16" height="16"/>
 </tile>
 <tile id="44" type="flame">
  <image source="things/flame.png" width="16" height="22"/>
 </tile>
 <tile id="45" type="key">
  <properties>
   <property name="color" propertytype="key.color" value="blue"/>
  </properties>
  <image source="things/key-blue.png" width="16" height="16"/>
 </tile>
 <tile id="46" type="key">
  <properties>
   <property name="color" propertytype="key.color" value="gold"/>
  </properties>
  <image source="things/key-gold.png" width="16" height="16"/>
 </tile>
 <tile id="47" type="key">
  <properties>
   <property name="color" propertytype="key.color" value="violet"/>
  </properties>
  <image source="things/key-violet.png" width="16" height="16"/>
 </tile>
 <tile id="48" type="key">
  <properties>
   <property name="color" propertytype="key.color" value="green"/>
  </properties>
  <image source="things/key-green.png" width="16" height="16"/>
 </tile>
 <tile id="49" type="key">
  <properties>
   <property name="color" propertytype="key.color" value="pink"/>
  </properties>
  <image source="things/key-pink.png" width="16" height="16"/>
 </tile>
 <tile id="50" type="lever">
  <image source="things/lever.png" width="18" height="16"/>
 </tile>
 <tile id="51" type="plate">
  <image source="things/plate.png" width="18" height="16"/>
 </tile>
 <tile id="52" type="zone">
  <image source="things/zone.png" width="16" height="16"/>
 </tile>
 <tile id="53" type="timer">
  <image source="things/timer.png" width="18" height="20"/>
 </tile>
 <tile id="54" type="gate">
  <image source="things/gate.png" width="16" height="16"/>
 </tile>
 <tile id="55" type="lock">
  <image source="things/lock.png" width="16" height="16"/>
 </tile>
 <tile id="56" type="lock">
  <properties>
   <property name="color" propertytype="lock.color" value="blue"/>
  </properties>
  <image source="things/lock-blue.png" width="16" height="16"/>
 </tile>
 <tile id="57" type="lock">
  <properties>
   <property name="color" propertytype="lock.color" value="violet"/>
  </properties>
  <image source="things/lock-violet.png" width="16" height="16"/>
 </tile>
 <tile id="58" type="lock">
  <properties>
   <property name="color" propertytype="lock.color" value="green"/>
  </properties>
  <image source="things/lock-green.png" width="16" height="16"/>
 </tile>
 <tile id="59" type="lock">
  <properties>
   <property name="color" propertytype="lock.color" value="pink"/>
  </properties>
  <image source="things/lock-pink.png" width="16" height="16"/>
 </tile>
 <tile id="60" type="crate">
  <image source="things/crate.png" width="16" height="16"/>
 </tile>
 <tile id="61" type="spawner">
  <image source="things/spawner.png" width="20" height="20"/>
 </tile>
 <tile id="62" type="camera">
  <image source="things/camera.png" width="16" height="16"/>
 </tile>
 <tile id="63" type="secret">
  <image source="things/secret.png" width="16" height="16"/>
 </tile>
 <tile id="64" type="villain">
  <image source="things/villain.png" width="34" height="76"/>
 </tile>
 <tile id="65" type="crab">
  <image source="things/crab.png" width="24" height="16"/>
 </tile>
 <tile id="66" type="puffer">
  <image source="things/puffer.png" width="22" height="16"/>
 </tile>
 <tile id="67" type="moth">
  <image source="things/moth.png" width="24" height="16"/>
 </tile>
 <tile id="68" type="cannon">
  <image source="things/cannon.png" width="18" height="16"/>
 </tile>
 <tile id="69" type="crusher">
  <image source="things/crusher.png" width="32" height="32"/>
 </tile>
 <tile id="70" type="grinder">
  <image source="things/grinder.png" width="16" height="16"/>
 </tile>
 <tile id="71" type="grinder">
  <properties>
   <property name="direction" propertytype="grinder.direction" value="down"/>
  </properties>
  <image source="things/grinder-down.png" width="16" height="16"/>
 </tile>
 <tile id="72" type="grinder">
  <properties>
   <property name="direction" propertytype="grinder.direction" value="up"/>
  </properties>
  <image source="things/grinder-up.png" width="16" height="16"/>
 </tile>
 <tile id="73" type="grinder">
  <properties>
   <property name="direction" propertytype="grinder.direction" value="left"/>
  </properties>
  <image source="things/grinder-left.png" width="16" height="16"/>
 </tile>
 <tile id="74" type="wind">
  <image source="things/wind.png" width="16" height="16"/>
 </tile>
 <tile id="75" type="wind">
  <properties>
   <property name="direction" propertytype="wind.direction" value="down"/>
  </properties>
  <image source="things/wind-down.png" width="16" height="16"/>
 </tile>
 <tile id="76" type="wind">
  <properties>
   <property name="direction" propertytype="wind.direction" value="up"/>
  </properties>
  <image source="things/wind-up.png" width="16" height="16"/>
 </tile>
 <tile id="77" type="wind">
  <properties>
   <property name="direction" propertytype="wind.direction" value="left"/>
  </properties>
  <image source="things/wind-left.png" width="16" height="16"/>
 </tile>
 <tile id="78" type="flood">
  <image source="things/flood.png" width="16" height="16"/>
 </tile>
 <tile id="79" type="flood">
  <properties>
   <property name="direction" propertytype="flood.direction" value="down"/>
  </properties>
  <image source="things/flood-down.png" width="16" height="16"/>
 </tile>
 <tile id="80" type="flood">
  <properties>
   <property name="direction" propertytype="flood.direction" value="left"/>
  </properties>
  <image source="things/flood-left.png" width="16" height="16"/>
 </tile>
 <tile id="81" type="flood">
  <properties>
   <property name="direction" propertytype="flood.direction" value="right"/>
  </properties>
  <image source="things/flood-right.png" width="16" height="16"/>
 </tile>
 <tile id="82" type="crumble">
  <image source="things/crumble.png" width="16" height="16"/>
 </tile>
 <tile id="83" type="mummy_king">
  <image source="things/mummy_king.png" width="36" height="60"/>
 </tile>
 <tile id="84" type="iron_mole">
  <image source="things/iron_mole.png" width="84" height="46"/>
 </tile>
 <tile id="85" type="baron">
  <image source="things/baron.png" width="58" height="66"/>
 </tile>
</tileset>
