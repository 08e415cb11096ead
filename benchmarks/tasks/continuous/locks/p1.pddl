; 1 locks, 5 ships. The tide changes the depth over the bar outside the basin, reach1.
(define (problem locks-1) (:domain locks)
  (:objects lock1 - lock
            reach1 reach2 - reach
            ship1 ship2 ship3 ship4 ship5 - ship)
  (:init
    (= (cost) 0) (tidal reach1) (= (tide) 0.008) (at 172 (= (tide) -0.008)) (at 544 (= (tide) 0.008)) (at 916 (= (tide) -0.008))
    (= (surface reach1) 0) (= (depth reach1) 3.8)
    (= (surface reach2) 3) (= (depth reach2) 5)
    (lower lock1 reach1) (upper lock1 reach2) (open-to lock1 reach2) (level-with lock1 reach2) (fairway-clear lock1) (= (level lock1) 3) (= (culvert lock1) 0.35) (= (room lock1) 150)
    (lying ship1 reach2) (bound-for ship1 reach1) (announced ship1) (in-time ship1) (at 150 (not (in-time ship1))) (= (length ship1) 55) (= (draught ship1) 4.2) (= (hire ship1) 3)
    (lying ship2 reach2) (bound-for ship2 reach1) (at 20 (announced ship2)) (in-time ship2) (at 90 (not (in-time ship2))) (= (length ship2) 110) (= (draught ship2) 2) (= (hire ship2) 2)
    (lying ship3 reach2) (bound-for ship3 reach1) (at 40 (announced ship3)) (in-time ship3) (at 150 (not (in-time ship3))) (= (length ship3) 40) (= (draught ship3) 4.4) (= (hire ship3) 2)
    (lying ship4 reach1) (bound-for ship4 reach2) (at 60 (announced ship4)) (in-time ship4) (at 150 (not (in-time ship4))) (= (length ship4) 85) (= (draught ship4) 3.2) (= (hire ship4) 1)
    (lying ship5 reach1) (bound-for ship5 reach2) (at 80 (announced ship5)) (in-time ship5) (at 150 (not (in-time ship5))) (= (length ship5) 55) (= (draught ship5) 3.2) (= (hire ship5) 3))
  (:goal (and
    (through ship1) (through ship2) (through ship3) (through ship4) (through ship5)))
  (:metric minimize (cost)))
