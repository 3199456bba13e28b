<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="hero" color="#f2b632">
  <property name="lives" type="int" default="3"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Where the player starts. A level has exactly one.&#10;&#10;lives (a whole number from 1 to 99): The lives that he starts the level with.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="mummy" color="#e8434f">
  <property name="speed" type="float" default="4.5"/>
  <property name="jumps" type="bool" default="true"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Walks fast. Jumps gaps of up to 3 tiles and steps of up to 2, and turns back at the rest.&#10;&#10;speed (a number from 0.5 to 9): In tiles a second.&#10;&#10;jumps (true or false): False keeps it on the floor where it starts.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="blob" color="#e8434f">
  <property name="speed" type="float" default="2"/>
  <property name="pit" type="int" default="1000"/>
  <property name="drops" type="bool" default="false"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Creeps between walls and edges, and jumps out of a pit of any size.&#10;&#10;speed (a number from 0.5 to 6): In tiles a second.&#10;&#10;pit (a whole number from 0 to 1000): The widest floor between two walls that is a pit to it, in tiles. With 0 it never jumps.&#10;&#10;drops (true or false): True lets it creep off ledges.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="bat" color="#e8434f">
  <property name="speed" type="float" default="5"/>
  <property name="range" type="float" default="6"/>
  <property name="path" type="object" default="0"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Hangs from a ceiling within 3 tiles, or hovers, and swoops when it sees the hero. With a `path` it flies that instead.&#10;&#10;speed (a number from 1 to 10): In tiles a second. It swoops half as fast again.&#10;&#10;range (a number from 0 to 15): How near it lets the hero come, in tiles.&#10;&#10;path (a polyline in Tiled, or in a sketch offsets in tiles such as [[4, 0], [4, -2]]): A line that it flies to and fro, or round if it is closed.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="fish" color="#e8434f">
  <property name="speed" type="float" default="3.5"/>
  <property name="range" type="float" default="0"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Swims from one end of its water to the other. On land it flops toward water.&#10;&#10;speed (a number from 0.5 to 9): In tiles a second.&#10;&#10;range (a number from 0 to 1000): How far it swims each way from its start, in tiles. With 0 only the water limits it.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="jellyfish" color="#e8434f">
  <property name="height" type="float" default="3"/>
  <property name="delay" type="float" default="0"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Pulses up and sinks back, inside water. It stings a stomp, so shoot it.&#10;&#10;height (a number from 1 to 100): How far it rises and sinks, in tiles.&#10;&#10;delay (a number from 0 to 60): Seconds before it starts, to make a wave in a row.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="weird" color="#e8434f">
  <property name="speed" type="float" default="2.5"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Takes hold of the nearest wall, floor or ceiling, and crawls round corners. A gravity zone shakes it off.&#10;&#10;speed (a number from 0.5 to 9): In tiles a second.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="hooper" color="#e8434f">
  <property name="range" type="float" default="8"/>
  <property name="height" type="float" default="2.5"/>
  <property name="rest" type="float" default="0.5"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Hops toward the hero, higher off a spring, and never into a bottomless gap.&#10;&#10;range (a number from 0 to 30): How near the hero must be, in tiles.&#10;&#10;height (a number from 1 to 5): Of a hop, in tiles.&#10;&#10;rest (a number from 0 to 10): Seconds from a landing to the next crouch.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="tom" color="#e8434f">
  <property name="speed" type="float" default="11"/>
  <property name="range" type="float" default="7"/>
  <property name="daze" type="float" default="2"/>
  <property name="drops" type="bool" default="false"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="3"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A big cat who dozes, wakes, charges, and is dazed by a wall. He takes three hits, and after each shrugs off more until he has charged.&#10;&#10;speed (a number from 4 to 16): Of his charge, in tiles a second.&#10;&#10;range (a number from 0 to 30): How near he lets the hero come, in tiles.&#10;&#10;daze (a number from 0.5 to 20): Seconds that a wall dazes him.&#10;&#10;drops (true or false): True lets him charge off ledges.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="hover" color="#e8434f">
  <property name="speed" type="float" default="3"/>
  <property name="range" type="float" default="0"/>
  <property name="vertical" type="bool" default="false"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="3"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Floats to and fro, and turns back when it bumps into a wall or an enemy. The hero can bounce on it.&#10;&#10;speed (a number from 0.5 to 9): In tiles a second.&#10;&#10;range (a number from 0 to 1000): The tiles that it goes from its start before it turns back. With 0 only a bump turns it.&#10;&#10;vertical (true or false): True sends it up and down instead, up first.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="droid" color="#e8434f">
  <property name="speed" type="float" default="2"/>
  <property name="range" type="float" default="12"/>
  <property name="every" type="float" default="3"/>
  <property name="drops" type="bool" default="false"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="3"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Patrols. Every so often, and when it sees the hero ahead, it stops and fires a level laser that kills enemies too.&#10;&#10;speed (a number from 0 to 6): In tiles a second. With 0 it stands guard.&#10;&#10;range (a number from 1 to 20): How far it sees the hero, in tiles.&#10;&#10;every (a number from 0 to 60): Seconds between shots while it sees no one. With 0 it fires only at the hero.&#10;&#10;drops (true or false): True lets it go over an edge instead of turning back.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="eye" color="#e8434f">
  <property name="range" type="float" default="12"/>
  <property name="rest" type="float" default="1"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="3"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Stays where it is put. It tracks the hero while it sees him, locks its aim, and fires a laser that kills enemies too.&#10;&#10;range (a number from 1 to 20): How far it sees the hero, in tiles.&#10;&#10;rest (a number from 0.25 to 60): Seconds that it stays shut after a shot.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="titan" color="#e8434f">
  <property name="speed" type="float" default="4.7"/>
  <property name="drops" type="bool" default="false"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Rolls to and fro, and kills the organic enemies that it runs over. It needs a gap 2 tiles high.&#10;&#10;speed (a number from 0.5 to 9): In tiles a second.&#10;&#10;drops (true or false): True lets it go over an edge instead of turning back.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="spike" color="#e8434f">
  <property name="hides" type="bool" default="true"/>
  <property name="out" type="float" default="1.5"/>
  <property name="hidden" type="float" default="1.5"/>
  <property name="delay" type="float" default="0"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Hides and shows, or stays out. Its `gravity` hangs it from a ceiling or a wall.&#10;&#10;hides (true or false): False keeps it out all the time.&#10;&#10;out (a number from 0.25 to 60): Seconds that it stays out.&#10;&#10;hidden (a number from 0.75 to 60): Seconds that it stays hidden, with its warning.&#10;&#10;delay (a number from 0 to 60): Seconds by which its turns come later, to make a wave in a row.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="flame" color="#e8434f">
  <property name="hides" type="bool" default="true"/>
  <property name="out" type="float" default="1.5"/>
  <property name="hidden" type="float" default="1.5"/>
  <property name="delay" type="float" default="0"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Flares and dies down, or keeps burning, and gives light. Its `gravity` hangs it from a ceiling or a wall.&#10;&#10;hides (true or false): False keeps it out all the time.&#10;&#10;out (a number from 0.25 to 60): Seconds that it stays out.&#10;&#10;hidden (a number from 0.75 to 60): Seconds that it stays hidden, with its warning.&#10;&#10;delay (a number from 0 to 60): Seconds by which its turns come later, to make a wave in a row.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="crab" color="#e8434f">
  <property name="speed" type="float" default="2"/>
  <property name="drops" type="bool" default="false"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Patrols on land and under water, and pushes crates. An arrow from the front glances off its claws, and makes it stand still for a second. Shoot it from behind, or stomp it.&#10;&#10;speed (a number from 0 to 6): In tiles a second. With 0 it stands guard.&#10;&#10;drops (true or false): True lets it go over an edge instead of turning back.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="puffer" color="#e8434f">
  <property name="reach" type="float" default="2.5"/>
  <property name="swollen" type="float" default="1.5"/>
  <property name="speed" type="float" default="1.5"/>
  <property name="path" type="object" default="0"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Floats in air or water, and is blown by wind. When the hero, a rising bubble or another kind of enemy nears, it gulps and swells into spines, which sting a stomp, pop bubbles and kill what is organic. Then it is winded for a second.&#10;&#10;reach (a number from 1 to 10): How near to its middle it lets anything come, in tiles.&#10;&#10;swollen (a number from 0.25 to 60): Seconds that its spines stay out.&#10;&#10;speed (a number from 0.5 to 9): Along its path, and home after a wind, in tiles a second.&#10;&#10;path (a polyline in Tiled, or in a sketch offsets in tiles such as [[4, 0], [4, -2]]): A line that it swims to and fro, or round if it is closed.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="moth" color="#e8434f">
  <property name="speed" type="float" default="3.5"/>
  <property name="range" type="float" default="10"/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="1"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Flies to the nearest lit fuse that it sees, or else to the nearest lamp or flame, or else flares and flies at the hero. It circles a lamp, and dies in a flame or a blast.&#10;&#10;speed (a number from 1 to 9): In tiles a second.&#10;&#10;range (a number from 1 to 30): How far it sees a light, in tiles.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="cannon" color="#e8434f">
  <property name="overhead" type="bool" default="false"/>
  <property name="every" type="float" default="2.5"/>
  <property name="delay" type="float" default="0"/>
  <property name="speed" type="float" default="4"/>
  <property name="range" type="float" default="30"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="3"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Stays where it is put, and fires slow shells the way it faces, each after a warning. The hero can bounce on a shell. It kills an enemy, sets off a bomb, works a lever or a switch, breaks a crumbling block, and pops bubbles as it goes.&#10;&#10;overhead (true or false): True fires straight away from the side that it stands on.&#10;&#10;every (a number from 1 to 60): Seconds from one shell to the next.&#10;&#10;delay (a number from 0 to 60): Seconds by which its turns come later. With 0 the first comes after a second.&#10;&#10;speed (a number from 1 to 12): Of its shells, in tiles a second.&#10;&#10;range (a number from 1 to 200): The tiles after which a shell bursts by itself.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many arrows or stomps kill it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="crusher" color="#e8434f">
  <property name="warning" type="float" default="0.4"/>
  <property name="margin" type="float" default="0.5"/>
  <property name="rest" type="float" default="1"/>
  <property name="speed" type="float" default="3"/>
  <property name="every" type="float" default="0"/>
  <property name="delay" type="float" default="0"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A solid block that shudders and drops when the hero or an enemy is beneath it, and carries riders back up. It kills only what it presses against something. It breaks crumbling blocks and weighs on plates, and a crate props it. Its `gravity` makes it a piston.&#10;&#10;warning (a number from 0.2 to 5): Seconds that it shudders before it drops.&#10;&#10;margin (a number from 0 to 8): The tiles to each side of its way in which it notices a body.&#10;&#10;rest (a number from 0.1 to 60): Seconds that it lies where it lands.&#10;&#10;speed (a number from 0.5 to 12): How fast it goes back, in tiles a second.&#10;&#10;every (a number from 0 to 60): Seconds from one drop to the next, whoever is beneath. With 0 it waits for a body.&#10;&#10;delay (a number from 0 to 60): Seconds by which its turns come later. With 0 the first comes after a second.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="grinder" color="#e8434f">
  <property name="direction" type="string" propertytype="grinder.direction" default="right"/>
  <property name="speed" type="float" default="5"/>
  <property name="range" type="float" default="0"/>
  <property name="back" type="float" default="0"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="help" type="string" default="A wall of saws of any size, for a chase. It revs for a second, and then advances through walls. It eats dirt, crates, balls, crumbling blocks and enemies, and sets off bombs. Any touch kills the hero, and no shield helps.&#10;&#10;direction (one of down, up, left, right): The way it goes, on the screen.&#10;&#10;speed (a number from 0.5 to 12): In tiles a second. The hero runs 9.&#10;&#10;range (a number from 0 to 1000): The tiles that it goes. With 0 it goes to the edge of the map.&#10;&#10;back (a number from 0 to 30): How fast it goes home while its `needs` is not met, in tiles a second. With 0 it only stops.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It advances while all these signals are on, and those with `not` are off.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own."/>
 </objecttype>
 <objecttype name="bubble" color="#f2b632">
  <property name="lifetime" type="float" default="6"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Waits until it is stood on, then rises. It pops at a ceiling, at an arrow or in time, and a new one grows in its place.&#10;&#10;lifetime (a number from 0.5 to 120): Seconds that a bubble rises before it pops. It covers 3 tiles in each.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="spring" color="#f2b632">
  <property name="power" type="float" default="1.4"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Throws whoever lands on it or walks into it, against their own gravity.&#10;&#10;power (a number from 0.5 to 3): The multiple of their jump&apos;s speed. The default lifts the hero 7 tiles from the floor.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="gravity" color="#a35bc7">
  <property name="direction" type="string" propertytype="gravity.direction" default="up"/>
  <property name="needs" type="string" default=""/>
  <property name="help" type="string" default="A zone of any size. It sets the gravity of whoever enters, until the next zone.&#10;&#10;direction (one of down, up, left, right, none): The way that things fall afterwards. With none they float, and the hero swims.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off."/>
 </objecttype>
 <objecttype name="key" color="#f2b632">
  <property name="color" type="string" propertytype="key.color" default="none"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="The door opens when the hero has every key that has no colour. A key with a colour opens all the locks of that colour.&#10;&#10;color (one of none, blue, gold, violet, green, pink): The colour of the locks that it opens.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="door" color="#f2b632">
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Touching it ends the level. Where the level has keys with no colour, it needs them all.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="princess" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Reaching her ends the level, and in the last level the game. She needs no keys.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="villain" color="#f2b632">
  <property name="says" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="The Baron, with the princess in his cage. He taunts the hero and flies off, through anything, as the hero comes near. He is only scenery.&#10;&#10;says (text of up to 400 characters): His taunt, in a few words. With none he only laughs.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="life" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="One more life. It does not come back after a death.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="gem" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="An optional prize. Once the hero has stood safely with it, or taken it to a flag, he keeps it when he dies.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="shield" color="#f2b632">
  <property name="seconds" type="float" default="8"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="For a while nothing can attack the hero, and he kills the enemies that he touches, except indestructible ones. It is there again after a death or a retry.&#10;&#10;seconds (a number from 1 to 8): How long it lasts.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="sign" color="#f2b632">
  <property name="text" type="string" default=""/>
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Shows its text while the hero is near.&#10;&#10;text (text of up to 400 characters): What it says. {move}, {left}, {right}, {up}, {down}, {jump}, {shoot} and {retry} become the player&apos;s own keys. With no text it lists the controls. One with {move} that is within 6 tiles of the start is shown at once.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="bubble_source" color="#f2b632">
  <property name="interval" type="float" default="1.5"/>
  <property name="delay" type="float" default="0"/>
  <property name="lifetime" type="float" default="6"/>
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Blows bubbles, which rise at once and can be ridden.&#10;&#10;interval (a number from 0.5 to 60): Seconds from one bubble to the next.&#10;&#10;delay (a number from 0 to 60): Seconds by which its first bubble comes later.&#10;&#10;lifetime (a number from 0.5 to 120): Seconds that a bubble rises before it pops. It covers 3 tiles in each.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="ball" color="#f2b632">
  <property name="speed" type="float" default="6"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Rolls the way that its rider faces, and stops at a wall. He leaves it by jumping. If it is lost, a new one appears where it began. Once ridden, it comes to a hero who waits for it across spikes or flames.&#10;&#10;speed (a number from 1 to 12): In tiles a second.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="platform" color="#f2b632">
  <property name="width" type="int" default="3"/>
  <property name="speed" type="float" default="3"/>
  <property name="direction" type="string" propertytype="platform.direction" default="ahead"/>
  <property name="range" type="float" default="0"/>
  <property name="pause" type="float" default="0.4"/>
  <property name="path" type="object" default="0"/>
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Carries whoever stands on it, to and fro or along a path. Its top is level with the top of its cell.&#10;&#10;width (a whole number from 1 to 32): In tiles, spread round its cell as far as walls allow. An object that is stretched in Tiled keeps its own width.&#10;&#10;speed (a number from 0 to 15): In tiles a second.&#10;&#10;direction (one of ahead, down, up, left, right): The way it sets off. Ahead is the way it faces.&#10;&#10;range (a number from 0 to 1000): The tiles that it goes before it comes back. With 0 it goes from wall to wall.&#10;&#10;pause (a number from 0 to 60): Seconds that it rests at each limit or wall.&#10;&#10;path (a polyline in Tiled, or in a sketch offsets in tiles such as [[4, 0], [4, -2]]): A line for its middle to follow instead: round and round if it is closed, else to and fro.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="trap_door" color="#f2b632">
  <property name="shut" type="float" default="2.5"/>
  <property name="open" type="float" default="0.8"/>
  <property name="delay" type="float" default="0"/>
  <property name="wave" type="float" default="0.22"/>
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A piece of floor that rattles, opens and shuts, level with the top of its cell. Stretch it in Tiled for a row.&#10;&#10;shut (a number from 0.75 to 60): Seconds that it stays shut, with its warning.&#10;&#10;open (a number from 0.25 to 60): Seconds that it stays open.&#10;&#10;delay (a number from 0 to 60): Seconds by which its turns come later.&#10;&#10;wave (a number from -5 to 5): Seconds of further delay for each tile that it lies to the right or down. With 0 only `delay` counts.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="black_hole" color="#f2b632">
  <property name="reach" type="float" default="5"/>
  <property name="strength" type="float" default="1"/>
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Pulls the hero, enemies, balls, bombs, crates, bubbles and arrows, and swallows them at its centre. No shield helps.&#10;&#10;reach (a number from 1 to 20): The tiles from its centre to its rim.&#10;&#10;strength (a number from 0.1 to 3): Multiplies its pull. At 1 a swimmer gets away from all but the inner third.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="air_vent" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Refills the hero&apos;s air while he is in the two tiles over it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="grass" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A tuft that sways, and bends as things pass. It is only scenery.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="color_block" color="#f2b632">
  <property name="color" type="string" propertytype="color_block.color" default="blue"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Solid while its colour is on, as blue is at first. It waits for whoever is inside it to leave.&#10;&#10;color (one of blue, gold, violet): Its colour and pattern.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="color_switch" color="#f2b632">
  <property name="color" type="string" propertytype="color_switch.color" default="gold"/>
  <property name="on" type="bool" default="false"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Touched or shot, it makes the blocks of its colour solid and the others not.&#10;&#10;color (one of blue, gold, violet): Its colour and pattern. The default opens blocks of their default, blue.&#10;&#10;on (true or false): True starts the level with its colour solid instead of blue. Of several, the one nearest the top counts.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="checkpoint" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="After a death or a retry the hero stands here, in the flag&apos;s gravity unless he was weightless, with the level as it was when he last touched it. Jumping or swimming over it counts too. It is not taken while a hero who came back and did nothing would die within 3 seconds.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="lamp" color="#f2b632">
  <property name="needs" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Lights about seven tiles around it in a dark level. Walls cast shadows.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="bomb" color="#f2b632">
  <property name="fuse" type="float" default="2"/>
  <property name="radius" type="float" default="2"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="The hero can push it and stand on it. An arrow, a laser or a blast lights it. It hurts all near it and digs a round hole in dirt, and a new one appears in its place.&#10;&#10;fuse (a number from 0.5 to 30): Seconds from being lit to the blast.&#10;&#10;radius (a number from 1 to 6): How far it hurts and digs, in tiles.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="lever" color="#f2b632">
  <property name="sends" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Off at first. It turns over each time the hero comes to it, or an arrow, a shell or a blast hits it.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that it switches on. A signal is on while any of its senders is.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="plate" color="#f2b632">
  <property name="sends" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="On while anything with weight stands on it: the hero, an enemy, a crate, a bomb, a ball or a crusher.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that it switches on. A signal is on while any of its senders is.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="zone" color="#a35bc7">
  <property name="sends" type="string" default=""/>
  <property name="stays" type="bool" default="true"/>
  <property name="help" type="string" default="An unseen zone of any size. It is on once the hero has entered, or only while he is inside.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that it switches on. A signal is on while any of its senders is.&#10;&#10;stays (true or false): False switches it off again when he leaves."/>
 </objecttype>
 <objecttype name="timer" color="#f2b632">
  <property name="needs" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="seconds" type="float" default="5"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="On for some seconds from the moment that its `needs` is met. It shows the time left.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It starts afresh each time these signals come to be met. With none it starts with the level.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that it switches on. A signal is on while any of its senders is.&#10;&#10;seconds (a number from 0.1 to 99): For how long it is on.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="gate" color="#a35bc7">
  <property name="needs" type="string" default=""/>
  <property name="stays" type="bool" default="false"/>
  <property name="help" type="string" default="A barrier of any size, solid until its `needs` is met. It shuts again when that is not, but waits for whoever is inside it to leave.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It is open while all these signals are on, and those with `not` are off.&#10;&#10;stays (true or false): True keeps it open for good once it has opened."/>
 </objecttype>
 <objecttype name="lock" color="#a35bc7">
  <property name="color" type="string" propertytype="lock.color" default="gold"/>
  <property name="help" type="string" default="A barrier of any size, solid until the hero touches it holding a `key` of its colour. Locks of that colour which touch it go with it, and he keeps the key.&#10;&#10;color (one of blue, gold, violet, green, pink): Its colour and shape, and those of its key."/>
 </objecttype>
 <objecttype name="crate" color="#f2b632">
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Pushed by whoever walks into it. It falls, stacks, floats, is stood on, and stops lasers and arrows. It crushes what it falls on, and nothing harms it.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="spawner" color="#f2b632">
  <property name="makes" type="string" propertytype="spawner.makes" default="blob"/>
  <property name="every" type="float" default="3"/>
  <property name="most" type="int" default="3"/>
  <property name="total" type="int" default="0"/>
  <property name="jumps" type="bool" default="true"/>
  <property name="needs" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="Makes enemies or crates, which take its `gravity` and `facing`. It flares first, and waits while anything is in the way.&#10;&#10;makes (one of blob, mummy, bat, fish, jellyfish, weird, hooper, tom, hover, droid, titan, crate, crab, puffer, moth): The kind that it makes.&#10;&#10;every (a number from 0.5 to 60): Seconds from one to the next.&#10;&#10;most (a whole number from 1 to 20): It waits while this many that it made are alive.&#10;&#10;total (a whole number from 0 to 999): How many it makes in all. With 0 it never stops.&#10;&#10;jumps (true or false): False keeps a mummy that it makes on the floor where that lands.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that it switches on once all of its `total` are made and dead.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="camera" color="#a35bc7">
  <property name="needs" type="string" default=""/>
  <property name="help" type="string" default="An unseen zone that holds the view to itself while the hero is in it. One that is smaller than the view is centred. Single cells that touch make one zone, the box round them all.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off."/>
 </objecttype>
 <objecttype name="secret" color="#a35bc7">
  <property name="help" type="string" default="A zone of any size that looks like ground and hides what is in it. It is not solid, and fades while the hero is in it, with every secret that touches it."/>
 </objecttype>
 <objecttype name="wind" color="#a35bc7">
  <property name="direction" type="string" propertytype="wind.direction" default="right"/>
  <property name="speed" type="float" default="4"/>
  <property name="gust" type="float" default="0"/>
  <property name="lull" type="float" default="2"/>
  <property name="delay" type="float" default="0"/>
  <property name="needs" type="string" default=""/>
  <property name="help" type="string" default="A zone of any size. It blows the hero, bubbles that rise, arrows, bombs, puffers, moths, and walkers that are in the air. Against gravity it is an updraft, and under water a current. On a ladder he holds fast.&#10;&#10;direction (one of down, up, left, right): The way it blows, on the screen.&#10;&#10;speed (a number from 0.5 to 20): In tiles a second. From 9 the hero cannot run against it.&#10;&#10;gust (a number from 0 to 60): Seconds that each gust lasts. With 0 it is steady.&#10;&#10;lull (a number from 0.6 to 60): Seconds of calm before each gust, with its warning.&#10;&#10;delay (a number from 0 to 60): Seconds by which its gusts come later.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It works only while all these signals are on, and those with `not` are off."/>
 </objecttype>
 <objecttype name="flood" color="#a35bc7">
  <property name="direction" type="string" propertytype="flood.direction" default="up"/>
  <property name="speed" type="float" default="1"/>
  <property name="ebb" type="float" default="2"/>
  <property name="low" type="float" default="0"/>
  <property name="full" type="bool" default="false"/>
  <property name="hot" type="bool" default="false"/>
  <property name="needs" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="help" type="string" default="Water that rises through an area of any size, and ebbs again. The hero swims and needs air in it, and crates float. A line of dashes marks how high it comes.&#10;&#10;direction (one of down, up, left, right): The way it rises, on the screen.&#10;&#10;speed (a number from 0.1 to 20): How fast it rises, in tiles a second.&#10;&#10;ebb (a number from 0 to 20): How fast it falls, in tiles a second. With 0 it never does.&#10;&#10;low (a number from 0 to 1000): The tiles of depth that never ebb away.&#10;&#10;full (true or false): True starts it full instead of at its lowest.&#10;&#10;hot (true or false): True makes it molten, like lava. It kills the hero and enemies and sets off bombs, and no shield helps. Crates still float.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): It rises while all these signals are on, and those with `not` are off. Otherwise it ebbs.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on while it is full."/>
 </objecttype>
 <objecttype name="crumble" color="#f2b632">
  <property name="hold" type="float" default="0.5"/>
  <property name="gone" type="float" default="2.5"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A block that shakes when anything stands on it, falls, and comes back. A blast, a shell, a crusher or a grinder breaks it at once. Stretch it in Tiled for a row.&#10;&#10;hold (a number from 0.1 to 10): Seconds that it shakes before it falls.&#10;&#10;gone (a number from 0 to 60): Seconds until it is back. With 0 it never is. It waits for whoever is in its place to leave.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="mummy_king" color="#e8434f">
  <property name="phase" type="int" default="1"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="2"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A boss. In phase 1 he charges, and a crusher wounds him. In 2 he hops over titans, unless his crook is stuck or his face is shot. In 3 he leaps at the hero, and a spring throws him into hanging spikes. What wounds him breaks.&#10;&#10;phase (a whole number from 1 to 3): How he fights. He flees from the first two phases, and is defeated in the third.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): He makes his entrance once these signals are met. With none, he does when the hero comes within 12 tiles.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many wounds end his phase.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="iron_mole" color="#e8434f">
  <property name="phase" type="int" default="1"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="2"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A boss. It charges and lobs slag, and in phase 3 burrows and comes up under the hero. A blast wounds it, or a lit bomb that it gulps, or a hot flood. A crate jams its drill and opens its hatch, and then a laser does too.&#10;&#10;phase (a whole number from 1 to 3): How he fights. He flees from the first two phases, and is defeated in the third.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): He makes his entrance once these signals are met. With none, he does when the hero comes within 12 tiles.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many wounds end his phase.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
 <objecttype name="baron" color="#e8434f">
  <property name="phase" type="int" default="1"/>
  <property name="needs" type="string" default=""/>
  <property name="skin" type="string" default=""/>
  <property name="sends" type="string" default=""/>
  <property name="hits" type="int" default="2"/>
  <property name="gravity" type="string" propertytype="thing.gravity" default="down"/>
  <property name="facing" type="string" propertytype="thing.facing" default="right"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="help" type="string" default="A boss who flies, lunges, throws burrs and pops bubbles. One catches him while his needle is stuck in the floor (phase 1), a shell in the back has stunned him (2), or he has lunged into a black hole (3). The source, cannon or hole then breaks.&#10;&#10;phase (a whole number from 1 to 3): How he fights. He flees from the first two phases, and is defeated in the third.&#10;&#10;needs (up to 16 names of signals with commas between, such as `east, not west`): He makes his entrance once these signals are met. With none, he does when the hero comes within 12 tiles.&#10;&#10;skin (the name of a sheet, with no folder): Another sheet to draw it from, which has the tags of its own.&#10;&#10;sends (one name of up to 32 letters and digits): The signal that is on once every enemy that sends it is dead.&#10;&#10;hits (a whole number from 1 to 99): How many wounds end his phase.&#10;&#10;gravity (one of down, up, left, right, none): The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.&#10;&#10;facing (one of down, up, left, right): The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.&#10;&#10;shadow (true or false): False takes its drop shadow away."/>
 </objecttype>
</objecttypes>
