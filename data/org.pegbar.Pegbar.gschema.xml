<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="pegbar">
  <schema id="org.pegbar.Pegbar" path="/org/pegbar/Pegbar/">
    <key name="tool" type="s">
      <default>'brush'</default>
      <summary>The chosen tool</summary>
    </key>
    <key name="colour" type="s">
      <default>'#1a1a1f'</default>
      <summary>The brush colour</summary>
    </key>
    <key name="other-colour" type="s">
      <default>'#ffffff'</default>
      <summary>The colour that swapping brings back</summary>
    </key>
    <key name="brush-size" type="d">
      <range min="1" max="500"/>
      <default>8</default>
      <summary>Width of the brush at full pressure, in pixels</summary>
    </key>
    <key name="brush-opacity" type="d">
      <range min="1" max="100"/>
      <default>100</default>
      <summary>Opacity of a whole brush stroke, in percent</summary>
    </key>
    <key name="brush-hardness" type="d">
      <range min="0" max="100"/>
      <default>100</default>
      <summary>Hardness of the brush’s edge, in percent</summary>
    </key>
    <key name="brush-smoothing" type="d">
      <range min="0" max="100"/>
      <default>30</default>
      <summary>Smoothing of the brush’s line, in percent</summary>
    </key>
    <key name="brush-flow" type="d">
      <range min="1" max="100"/>
      <default>100</default>
      <summary>Flow of the brush, in percent</summary>
    </key>
    <key name="brush-thinning" type="d">
      <range min="0" max="100"/>
      <default>100</default>
      <summary>How much light pressure narrows the brush, in percent</summary>
    </key>
    <key name="brush-tilt" type="d">
      <range min="0" max="100"/>
      <default>0</default>
      <summary>How much the pen’s tilt changes the brush, in percent</summary>
    </key>
    <key name="brush-taper" type="d">
      <range min="0" max="100"/>
      <default>25</default>
      <summary>Taper of the brush’s line, in percent</summary>
    </key>
    <key name="brush-stabiliser" type="d">
      <range min="0" max="200"/>
      <default>0</default>
      <summary>Length of the string that pulls the brush, in screen pixels</summary>
    </key>
    <key name="brush-preset" type="s">
      <default>'ink'</default>
      <summary>The brush’s preset</summary>
    </key>
    <key name="eraser-size" type="d">
      <range min="1" max="500"/>
      <default>40</default>
      <summary>Width of the eraser at full pressure, in pixels</summary>
    </key>
    <key name="eraser-opacity" type="d">
      <range min="1" max="100"/>
      <default>100</default>
      <summary>Opacity of a whole eraser stroke, in percent</summary>
    </key>
    <key name="eraser-hardness" type="d">
      <range min="0" max="100"/>
      <default>100</default>
      <summary>Hardness of the eraser’s edge, in percent</summary>
    </key>
    <key name="eraser-smoothing" type="d">
      <range min="0" max="100"/>
      <default>0</default>
      <summary>Smoothing of the eraser’s line, in percent</summary>
    </key>
    <key name="eraser-flow" type="d">
      <range min="1" max="100"/>
      <default>100</default>
      <summary>Flow of the eraser, in percent</summary>
    </key>
    <key name="eraser-thinning" type="d">
      <range min="0" max="100"/>
      <default>100</default>
      <summary>How much light pressure narrows the eraser, in percent</summary>
    </key>
    <key name="eraser-tilt" type="d">
      <range min="0" max="100"/>
      <default>0</default>
      <summary>How much the pen’s tilt changes the eraser, in percent</summary>
    </key>
    <key name="eraser-taper" type="d">
      <range min="0" max="100"/>
      <default>0</default>
      <summary>Taper of the eraser’s line, in percent</summary>
    </key>
    <key name="eraser-stabiliser" type="d">
      <range min="0" max="200"/>
      <default>0</default>
      <summary>Length of the string that pulls the eraser, in screen pixels</summary>
    </key>
    <key name="eraser-preset" type="s">
      <default>'eraser'</default>
      <summary>The eraser’s preset</summary>
    </key>
    <key name="brush-tweaks" type="a{sv}">
      <default>{}</default>
      <summary>For each preset that has been put down, the options that were changed</summary>
    </key>
    <key name="favourite-brushes" type="as">
      <default>[]</default>
      <summary>The presets that have a star</summary>
    </key>
    <key name="show-favourite-brushes" type="b">
      <default>false</default>
      <summary>List only the presets that have a star</summary>
    </key>
    <key name="paint-behind" type="b">
      <default>false</default>
      <summary>Paint goes behind what is drawn</summary>
    </key>
    <key name="pressure-curve" type="a(dd)">
      <default>[(0, 0), (1, 1)]</default>
      <summary>Points that map the pen’s pressure to the brush’s</summary>
    </key>
    <key name="auto-key" type="b">
      <default>false</default>
      <summary>Make a key when painting off one</summary>
    </key>
    <key name="new-keys-copy" type="b">
      <default>false</default>
      <summary>A key made for painting starts as a copy of the held drawing, not blank</summary>
    </key>
    <key name="fill-mode" type="s">
      <choices>
        <choice value="regions"/>
        <choice value="lasso"/>
        <choice value="colour"/>
      </choices>
      <default>'regions'</default>
      <summary>What the fill tool does</summary>
    </key>
    <key name="fill-reads-visible" type="b">
      <default>true</default>
      <summary>The fill reads all visible layers, not only the current one</summary>
    </key>
    <key name="fill-gap" type="d">
      <range min="0" max="200"/>
      <default>8</default>
      <summary>The fill closes gaps up to this many pixels wide</summary>
    </key>
    <key name="fill-growth" type="d">
      <range min="0" max="50"/>
      <default>4</default>
      <summary>The fill goes this many pixels under the line</summary>
    </key>
    <key name="fill-tolerance" type="d">
      <range min="0" max="100"/>
      <default>20</default>
      <summary>The fill ignores marks fainter than this, in percent</summary>
    </key>
    <key name="wand-reads-visible" type="b">
      <default>false</default>
      <summary>The wand reads all visible layers, not only the current one</summary>
    </key>
    <key name="wand-gap" type="d">
      <range min="0" max="200"/>
      <default>0</default>
      <summary>The wand closes gaps up to this many pixels wide</summary>
    </key>
    <key name="wand-growth" type="d">
      <range min="0" max="50"/>
      <default>0</default>
      <summary>The wand goes this many pixels under the line</summary>
    </key>
    <key name="wand-tolerance" type="d">
      <range min="0" max="100"/>
      <default>20</default>
      <summary>The wand ignores marks fainter than this, in percent</summary>
    </key>
    <key name="replace-tolerance" type="d">
      <range min="0" max="100"/>
      <default>3</default>
      <summary>How close a colour must be to be replaced, in percent</summary>
    </key>
    <key name="gradient-radial" type="b">
      <default>false</default>
      <summary>Gradients spread out from a point</summary>
    </key>
    <key name="gradient-to-other" type="b">
      <default>false</default>
      <summary>Gradients end in the other colour, not in transparency</summary>
    </key>
    <key name="gradient-opacity" type="d">
      <range min="1" max="100"/>
      <default>100</default>
      <summary>Opacity of gradients, in percent</summary>
    </key>
    <key name="shape-kind" type="s">
      <choices>
        <choice value="line"/>
        <choice value="rectangle"/>
        <choice value="ellipse"/>
      </choices>
      <default>'line'</default>
      <summary>What the shape tool draws</summary>
    </key>
    <key name="vector-mode" type="s">
      <choices>
        <choice value="select"/>
        <choice value="points"/>
        <choice value="pen"/>
        <choice value="rectangle"/>
        <choice value="ellipse"/>
        <choice value="text"/>
      </choices>
      <default>'pen'</default>
      <summary>What the vector tool does</summary>
    </key>
    <key name="shape-filled" type="b">
      <default>false</default>
      <summary>Rectangles and ellipses are filled, not outlined</summary>
    </key>
    <key name="mask-mode" type="s">
      <choices>
        <choice value="deform"/>
        <choice value="place"/>
        <choice value="add"/>
      </choices>
      <default>'deform'</default>
      <summary>What the pen does to a transform mask</summary>
    </key>
    <key name="liquify-mode" type="s">
      <choices>
        <choice value="push"/>
        <choice value="grow"/>
        <choice value="shrink"/>
        <choice value="twirl"/>
        <choice value="twirl-back"/>
        <choice value="restore"/>
      </choices>
      <default>'push'</default>
      <summary>What the liquify brush does</summary>
    </key>
    <key name="liquify-size" type="d">
      <range min="12" max="2000"/>
      <default>120</default>
      <summary>The liquify brush’s width in pixels</summary>
    </key>
    <key name="liquify-strength" type="d">
      <range min="1" max="100"/>
      <default>70</default>
      <summary>The liquify brush’s strength in percent</summary>
    </key>
    <key name="select-kind" type="s">
      <choices>
        <choice value="rectangle"/>
        <choice value="ellipse"/>
        <choice value="lasso"/>
        <choice value="wand"/>
      </choices>
      <default>'lasso'</default>
      <summary>How the select tool selects</summary>
    </key>
    <key name="select-mode" type="s">
      <choices>
        <choice value="replace"/>
        <choice value="add"/>
        <choice value="subtract"/>
        <choice value="intersect"/>
      </choices>
      <default>'replace'</default>
      <summary>How a new selection joins the old one</summary>
    </key>
    <key name="smooth-edges" type="b">
      <default>true</default>
      <summary>Selections, filled shapes, transforms and replaced colours have smooth edges</summary>
    </key>
    <key name="pick-from-layer" type="b">
      <default>false</default>
      <summary>The picker reads the current layer, not all that is visible</summary>
    </key>
    <key name="loop" type="b">
      <default>true</default>
      <summary>Play the range again and again</summary>
    </key>
    <key name="ping-pong" type="b">
      <default>false</default>
      <summary>When looping, play forwards and then backwards</summary>
    </key>
    <key name="mute-all" type="b">
      <default>false</default>
      <summary>Make no sound; exports still have it</summary>
    </key>
    <key name="scrub-sound" type="b">
      <default>true</default>
      <summary>Scrubbing and stepping play the sound of the frame</summary>
    </key>
    <key name="play-speed" type="d">
      <range min="5" max="400"/>
      <default>100</default>
      <summary>Speed of playback, in percent</summary>
    </key>
    <key name="snap-to-frames" type="b">
      <default>true</default>
      <summary>Keys that are dragged or scaled in the curve editor land on frames</summary>
    </key>
    <key name="show-drawings" type="b">
      <default>false</default>
      <summary>Show the layer’s drawing list beside the timeline</summary>
    </key>
    <key name="onion-skins" type="b">
      <default>false</default>
      <summary>Show onion skins</summary>
    </key>
    <key name="onion-before" type="d">
      <range min="0" max="10"/>
      <default>2</default>
      <summary>Number of earlier drawings shown while onion-levels is empty</summary>
    </key>
    <key name="onion-after" type="d">
      <range min="0" max="10"/>
      <default>2</default>
      <summary>Number of later drawings shown while onion-levels is empty</summary>
    </key>
    <key name="onion-opacity" type="d">
      <range min="1" max="100"/>
      <default>45</default>
      <summary>Opacity of onion skins as a whole, in percent</summary>
    </key>
    <key name="onion-tinted" type="b">
      <default>true</default>
      <summary>Tint onion skins</summary>
    </key>
    <key name="onion-before-tint" type="s">
      <default>'#f03a3a'</default>
      <summary>Tint of earlier drawings</summary>
    </key>
    <key name="onion-after-tint" type="s">
      <default>'#14b060'</default>
      <summary>Tint of later drawings</summary>
    </key>
    <key name="onion-pinned-tint" type="s">
      <default>'#2f7bf0'</default>
      <summary>Tint of pinned drawings</summary>
    </key>
    <key name="onion-levels" type="a(bd)">
      <default>[]</default>
      <summary>Switch and opacity of the ten onion skins before, then of the ten after</summary>
    </key>
    <key name="onion-on-top" type="b">
      <default>false</default>
      <summary>Show onion skins over their layer, not behind it</summary>
    </key>
    <key name="onion-wraps" type="b">
      <default>false</default>
      <summary>Onion skins and flipping wrap round the playback range</summary>
    </key>
    <key name="onion-labels" type="u">
      <default>0</default>
      <summary>Colour labels whose keys are onion skins, a bit for each; 0 is all</summary>
    </key>
    <key name="recent-colours" type="as">
      <default>[]</default>
      <summary>Colours lately painted with, the newest first</summary>
    </key>
    <key name="colour-page" type="s">
      <default>'wheel'</default>
      <summary>The page that the colour docker shows</summary>
    </key>
    <key name="show-grid" type="b">
      <default>false</default>
      <summary>Show a grid over the canvas</summary>
    </key>
    <key name="grid-spacing" type="d">
      <range min="2" max="4096"/>
      <default>60</default>
      <summary>Distance between the grid’s lines, in pixels</summary>
    </key>
    <key name="show-safe-areas" type="b">
      <default>false</default>
      <summary>Show the action-safe and title-safe areas</summary>
    </key>
    <key name="show-pixel-grid" type="b">
      <default>true</default>
      <summary>Show the edges of pixels when zoomed in</summary>
    </key>
    <key name="show-checker" type="b">
      <default>true</default>
      <summary>Show transparency as a checker</summary>
    </key>
    <key name="touch-draws" type="b">
      <default>false</default>
      <summary>One finger on a touchscreen uses the tool, and does not pan</summary>
    </key>
    <key name="memory-budget" type="i">
      <range min="0" max="1048576"/>
      <default>0</default>
      <summary>Memory budget in MiB, from 512; or 0 for 3072, or half of the computer’s memory if that is less</summary>
    </key>
    <key name="dark" type="b">
      <default>true</default>
      <summary>Use the dark style</summary>
    </key>
    <key name="shortcuts" type="a{ss}">
      <default>{}</default>
      <summary>For each action whose keys were changed, its accelerators with “|” between</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Files lately opened or saved, the newest first</summary>
    </key>
    <key name="recent-commands" type="as">
      <default>[]</default>
      <summary>Commands lately run from the search, the newest first</summary>
    </key>
    <key name="new-shot" type="(iisi)">
      <default>(1920, 1080, '24', 48)</default>
      <summary>Width, height, frame rate and length of the last new shot</summary>
    </key>
    <key name="open-dockers" type="as">
      <default>['colour', 'layers', 'properties', 'clips', 'timeline']</default>
      <summary>Dockers that are not collapsed</summary>
    </key>
    <key name="detached-dockers" type="as">
      <default>[]</default>
      <summary>Dockers that have windows of their own</summary>
    </key>
    <key name="docker-sizes" type="a{s(ii)}">
      <default>{'colour': (320, 240), 'brushes': (320, 460), 'onion': (320, 240), 'history': (280, 380),
        'layers': (300, 420), 'properties': (300, 380), 'clips': (280, 480), 'timeline': (1280, 340)}</default>
      <summary>Width and height of each docker’s own window</summary>
    </key>
    <key name="sidebar-width" type="i">
      <default>0</default>
      <summary>Width of the dockers on the right, or 0 for the least</summary>
    </key>
    <key name="clips-width" type="i">
      <default>0</default>
      <summary>Width of the clips docker, or 0 for the least</summary>
    </key>
    <key name="timeline-height" type="i">
      <default>0</default>
      <summary>Height of the timeline, or 0 for one that suits the window</summary>
    </key>
    <key name="properties-height" type="i">
      <default>0</default>
      <summary>Height of the properties docker, or 0 for one that suits the window</summary>
    </key>
    <key name="window-width" type="i">
      <default>1360</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>760</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>true</default>
      <summary>Whether the window is maximised</summary>
    </key>
  </schema>
</schemalist>
