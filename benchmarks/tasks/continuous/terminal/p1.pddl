; 2 AGVs, 1 quay cranes, 2 blocks, 4 boxes.
(define (problem terminal-1) (:domain terminal)
  (:objects agv1 agv2 - agv
            quay1 - quay
            block1 block2 - block
            station1 - station
            cell1 cell2 - slot
            box2 box4 - box
            box1 box3 - reefer)
  (:init
    (= (capacity) 60) (= (reserve) 8) (= (driven) 0) (technician-free) (free quay1) (free block1) (free block2) (free station1) (= (charge-rate station1) 3)
    (at agv1 quay1) (idle agv1) (bare agv1) (= (battery agv1) 24) (= (draw agv1) 0.8)
    (at agv2 quay1) (idle agv2) (bare agv2) (= (battery agv2) 38) (= (draw agv2) 0.8)
    (berthed) (at 30 (not (berthed)))
    (stowed box1 quay1) (on box1 box2) (assigned box1 block1) (uncovered box1) (= (extra-draw box1) 0.3)
      (unpowered box1) (cleared box1) (= (temp box1) 2) (= (warming box1) 0.08) (= (max-temp box1) 4)
    (stowed box2 quay1) (on box2 box3) (assigned box2 block2) (= (extra-draw box2) 0.5) (cleared box2)
    (stowed box3 quay1) (on box3 cell1) (assigned box3 block1) (= (extra-draw box3) 0.7)
      (unpowered box3) (cleared box3) (= (temp box3) 2) (= (warming box3) 0.06) (= (max-temp box3) 5)
    (stowed box4 quay1) (on box4 cell2) (assigned box4 block2) (uncovered box4) (= (extra-draw box4) 0.7) (cleared box4)
    (= (drive-time quay1 block1) 4.5) (= (drive-time quay1 block2) 4) (= (drive-time quay1 station1) 3)
    (= (drive-time block1 quay1) 4.5) (= (drive-time block1 block2) 2) (= (drive-time block1 station1) 2)
    (= (drive-time block2 quay1) 4) (= (drive-time block2 block1) 2) (= (drive-time block2 station1) 3.5)
    (= (drive-time station1 quay1) 3) (= (drive-time station1 block1) 2) (= (drive-time station1 block2) 3.5))
  (:goal (and
    (stacked box1) (stacked box2) (stacked box3) (stacked box4)
    (plugged box1) (plugged box3)))
  (:metric minimize (+ (total-time) (* 0.2 (driven)))))
