; 3 AGVs, 2 quay cranes, 3 blocks, 10 boxes.
(define (problem terminal-2) (:domain terminal)
  (:objects agv1 agv2 agv3 - agv
            quay1 quay2 - quay
            block1 block2 block3 - block
            station1 - station
            cell1 cell2 cell3 cell4 - slot
            box1 box2 box3 box8 box10 - box
            box4 box5 box6 box7 box9 - reefer)
  (:init
    (= (capacity) 60) (= (reserve) 8) (= (driven) 0) (technician-free) (free quay1) (free quay2) (free block1) (free block2) (free block3) (free station1) (= (charge-rate station1) 3)
    (at agv1 quay1) (idle agv1) (bare agv1) (= (battery agv1) 30) (= (draw agv1) 0.8)
    (at agv2 quay2) (idle agv2) (bare agv2) (= (battery agv2) 24) (= (draw agv2) 0.8)
    (at agv3 quay1) (idle agv3) (bare agv3) (= (battery agv3) 24) (= (draw agv3) 0.8)
    (berthed) (at 70 (not (berthed)))
    (stowed box1 quay1) (on box1 box2) (assigned box1 block2) (uncovered box1) (= (extra-draw box1) 0.7) (cleared box1)
    (stowed box2 quay1) (on box2 box3) (assigned box2 block2) (= (extra-draw box2) 0.3) (cleared box2)
    (stowed box3 quay1) (on box3 cell1) (assigned box3 block2) (= (extra-draw box3) 0.3) (cleared box3)
    (stowed box4 quay2) (on box4 box5) (assigned box4 block1) (uncovered box4) (= (extra-draw box4) 0.7)
      (unpowered box4) (cleared box4) (= (temp box4) -20) (= (warming box4) 0.08) (= (max-temp box4) -18)
    (stowed box5 quay2) (on box5 box6) (assigned box5 block1) (= (extra-draw box5) 0.3)
      (unpowered box5) (cleared box5) (= (temp box5) -22) (= (warming box5) 0.08) (= (max-temp box5) -18.5)
    (stowed box6 quay2) (on box6 cell2) (assigned box6 block1) (= (extra-draw box6) 0.7)
      (unpowered box6) (cleared box6) (= (temp box6) 2) (= (warming box6) 0.06) (= (max-temp box6) 5.5)
    (stowed box7 quay1) (on box7 box8) (assigned box7 block1) (uncovered box7) (= (extra-draw box7) 0.7)
      (at 30 (unpowered box7)) (at 30 (cleared box7)) (= (temp box7) -22) (= (warming box7) 0.08) (= (max-temp box7) -19.5)
    (stowed box8 quay1) (on box8 box9) (assigned box8 block2) (= (extra-draw box8) 0.7) (cleared box8)
    (stowed box9 quay1) (on box9 cell3) (assigned box9 block1) (= (extra-draw box9) 0.7)
      (at 30 (unpowered box9)) (at 30 (cleared box9)) (= (temp box9) 2) (= (warming box9) 0.06) (= (max-temp box9) 5)
    (stowed box10 quay2) (on box10 cell4) (assigned box10 block3) (uncovered box10) (= (extra-draw box10) 0.3) (cleared box10)
    (= (drive-time quay1 quay2) 1.5) (= (drive-time quay1 block1) 4.5) (= (drive-time quay1 block2) 4) (= (drive-time quay1 block3) 5.5) (= (drive-time quay1 station1) 3)
    (= (drive-time quay2 quay1) 1.5) (= (drive-time quay2 block1) 5.5) (= (drive-time quay2 block2) 4) (= (drive-time quay2 block3) 4.5) (= (drive-time quay2 station1) 4)
    (= (drive-time block1 quay1) 4.5) (= (drive-time block1 quay2) 5.5) (= (drive-time block1 block2) 2) (= (drive-time block1 block3) 3.5) (= (drive-time block1 station1) 2)
    (= (drive-time block2 quay1) 4) (= (drive-time block2 quay2) 4) (= (drive-time block2 block1) 2) (= (drive-time block2 block3) 2) (= (drive-time block2 station1) 3.5)
    (= (drive-time block3 quay1) 5.5) (= (drive-time block3 quay2) 4.5) (= (drive-time block3 block1) 3.5) (= (drive-time block3 block2) 2) (= (drive-time block3 station1) 5)
    (= (drive-time station1 quay1) 3) (= (drive-time station1 quay2) 4) (= (drive-time station1 block1) 2) (= (drive-time station1 block2) 3.5) (= (drive-time station1 block3) 5))
  (:goal (and
    (stacked box1) (stacked box2) (stacked box3) (stacked box4) (stacked box5) (stacked box6) (stacked box7) (stacked box8) (stacked box9) (stacked box10)
    (plugged box4) (plugged box5) (plugged box6) (plugged box7) (plugged box9)))
  (:metric minimize (+ (total-time) (* 0.2 (driven)))))
