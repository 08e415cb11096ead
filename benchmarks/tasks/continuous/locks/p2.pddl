; 2 locks, 6 ships. The tide changes the depth over the bar outside the basin, reach1.
(define (problem locks-2) (:domain locks)
  (:objects lock1 lock2 - lock
            reach1 reach2 reach3 - reach
            ship1 ship2 ship3 ship4 ship5 ship6 - ship)
  (:init
    (= (cost) 0) (tidal reach1) (= (tide) 0.008) (at 172 (= (tide) -0.008)) (at 544 (= (tide) 0.008)) (at 916 (= (tide) -0.008))
    (= (surface reach1) 0) (= (depth reach1) 3.8)
    (= (surface reach2) 4) (= (depth reach2) 5)
    (= (surface reach3) 8) (= (depth reach3) 5)
    (lower lock1 reach1) (upper lock1 reach2) (open-to lock1 reach2) (level-with lock1 reach2) (fairway-clear lock1) (= (level lock1) 4) (= (culvert lock1) 0.45) (= (room lock1) 150)
    (lower lock2 reach2) (upper lock2 reach3) (open-to lock2 reach3) (level-with lock2 reach3) (fairway-clear lock2) (= (level lock2) 8) (= (culvert lock2) 0.45) (= (room lock2) 150)
    (lying ship1 reach3) (bound-for ship1 reach1) (announced ship1) (in-time ship1) (at 180 (not (in-time ship1))) (= (length ship1) 55) (= (draught ship1) 4.4) (= (hire ship1) 3)
    (lying ship2 reach1) (bound-for ship2 reach3) (at 20 (announced ship2)) (in-time ship2) (at 180 (not (in-time ship2))) (= (length ship2) 67) (= (draught ship2) 4.2) (= (hire ship2) 1)
    (lying ship3 reach1) (bound-for ship3 reach3) (at 50 (announced ship3)) (in-time ship3) (at 180 (not (in-time ship3))) (= (length ship3) 67) (= (draught ship3) 2.6) (= (hire ship3) 1)
    (lying ship4 reach3) (bound-for ship4 reach1) (at 70 (announced ship4)) (in-time ship4) (at 180 (not (in-time ship4))) (= (length ship4) 85) (= (draught ship4) 4.4) (= (hire ship4) 1)
    (lying ship5 reach3) (bound-for ship5 reach1) (at 100 (announced ship5)) (in-time ship5) (at 240 (not (in-time ship5))) (= (length ship5) 85) (= (draught ship5) 2.6) (= (hire ship5) 1)
    (lying ship6 reach3) (bound-for ship6 reach1) (at 120 (announced ship6)) (in-time ship6) (at 210 (not (in-time ship6))) (= (length ship6) 40) (= (draught ship6) 2.6) (= (hire ship6) 3))
  (:goal (and
    (through ship1) (through ship2) (through ship3) (through ship4) (through ship5) (through ship6)))
  (:metric minimize (cost)))
