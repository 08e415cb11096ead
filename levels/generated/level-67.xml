<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.9333" y="-3.166" rotation="45" scaleX="2.9519" scaleY="1.476" />
<Platform type="Platform" material="" x="3.0736" y="-3.5" rotation="0" scaleX="5.6449" scaleY="4.1747" />
<Block type="RectSmall" material="wood" x="1.5036" y="-1.7241" rotation="90" />
<Block type="RectSmall" material="wood" x="2.8836" y="-1.7241" rotation="90" />
<Block type="RectMedium" material="wood" x="2.1936" y="-1.1741" rotation="0" />
<Block type="RectSmall" material="wood" x="3.2136" y="-1.7241" rotation="90" />
<Block type="RectSmall" material="wood" x="4.5936" y="-1.7241" rotation="90" />
<Block type="RectMedium" material="wood" x="3.9036" y="-1.1741" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.5886" y="-0.9441" rotation="0" />
<Block type="SquareTiny" material="wood" x="2.7986" y="-0.9441" rotation="0" />
<Block type="Circle" material="ice" x="3.9036" y="-0.6741" rotation="0" />
<Platform type="Platform" material="" x="5.9194" y="-3.295" rotation="45" scaleX="1.8118" scaleY="0.9059" />
<Platform type="Platform" material="" x="7.8622" y="-3.5" rotation="0" scaleX="5.4307" scaleY="2.5623" />
<Block type="SquareSmall" material="ice" x="6.3894" y="-2.4501" rotation="90" />
<Block type="SquareSmall" material="ice" x="6.3894" y="-2.0051" rotation="90" />
<Block type="SquareSmall" material="ice" x="6.3894" y="-1.5601" rotation="90" />
<Block type="SquareTiny" material="ice" x="6.3894" y="-1.2251" rotation="0" />
<Block type="SquareSmall" material="wood" x="9.285" y="-2.4501" rotation="90" />
<Block type="SquareSmall" material="wood" x="9.285" y="-2.0051" rotation="90" />
<Block type="SquareSmall" material="wood" x="9.285" y="-1.5601" rotation="90" />
<Block type="CircleSmall" material="wood" x="9.2895" y="-1.1201" rotation="0" />
<Platform type="Platform" material="" x="7.8622" y="0.1439" rotation="0" scaleX="5.4307" scaleY="0.4688" />
<Block type="RectMedium" material="wood" x="6.9572" y="1.1489" rotation="90" />
<Block type="RectMedium" material="wood" x="8.7172" y="1.1489" rotation="90" />
<Block type="RectBig" material="stone" x="7.8372" y="2.1139" rotation="0" />
<Block type="SquareHole" material="wood" x="7.8372" y="2.6589" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1951" y="-1.9411" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1951" y="-0.8411" rotation="0" />
<Pig type="BasicSmall" material="" x="3.9051" y="-1.9411" rotation="0" />
<Pig type="BasicSmall" material="" x="7.8387" y="-2.4571" rotation="0" />
<TNT type="" material="" x="7.8372" y="0.6389" rotation="0" />
</GameObjects>
</Level>
